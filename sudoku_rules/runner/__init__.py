"""Runs a job on the pieces of some files, here or on a cluster.

A job decides, and yields typed results. Their words are the command's, and nothing here prints.
"""
