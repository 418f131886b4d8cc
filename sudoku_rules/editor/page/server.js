// Talks to the command that serves this page.

const TOKEN = new URLSearchParams(location.search).get("token") ?? "";
const CONFLICT = 409;

export class Refusal extends Error {
  constructor(message, isOutdated = false) {
    super(message);
    /** Whether the file has changed since the version that the request was about. */
    this.isOutdated = isOutdated;
  }
}

async function request(name, options) {
  let response;
  let data;
  try {
    response = await fetch(`/${name}?token=${encodeURIComponent(TOKEN)}`, options);
    data = await response.json();
  } catch {
    const isGivenUp = options.signal?.aborted ?? false;
    throw new Refusal("the command does not answer, and may have been stopped", isGivenUp);
  }
  if (!response.ok) {
    throw new Refusal(data.error, response.status === CONFLICT);
  }
  return data;
}

/** Returns the file's name, text and version. */
export function readFile() {
  return request("file", {});
}

/** Returns the answer to a question about one version of the file, or to a change of it. */
export function ask(name, members, signal) {
  const headers = { "Content-Type": "application/json" };
  return request(name, { method: "POST", headers, body: JSON.stringify(members), signal });
}
