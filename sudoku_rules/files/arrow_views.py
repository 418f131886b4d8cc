"""Arrow's `string_view` and `binary_view`, which pyarrow can read but cannot filter, or write if nested."""

from typing import Any

from .arrow_values import pyarrow


def schema_without_views(schema: Any) -> Any:
    """Return a schema with ordinary text and bytes in place of views. Parquet stores them all alike."""
    fields = [_field_without_views(field) for field in schema]
    return pyarrow().schema(fields, schema.metadata)


def _field_without_views(field: Any) -> Any:
    return field.with_type(_type_without_views(field.type))


def _type_without_views(data_type: Any) -> Any:
    arrow = pyarrow()
    types = arrow.types
    if types.is_string_view(data_type):
        return arrow.large_string()
    if types.is_binary_view(data_type):
        return arrow.large_binary()
    if types.is_struct(data_type):
        return arrow.struct([_field_without_views(field) for field in data_type])
    if types.is_map(data_type):
        key_field = _field_without_views(data_type.key_field)
        item_field = _field_without_views(data_type.item_field)
        return arrow.map_(key_field, item_field, data_type.keys_sorted)
    if types.is_list(data_type):
        return arrow.list_(_field_without_views(data_type.value_field))
    if types.is_large_list(data_type):
        return arrow.large_list(_field_without_views(data_type.value_field))
    if types.is_fixed_size_list(data_type):
        return arrow.list_(_field_without_views(data_type.value_field), data_type.list_size)
    if isinstance(data_type, arrow.BaseExtensionType):
        return _extension_without_views(data_type)
    return data_type


def _extension_without_views(data_type: Any) -> Any:
    """Return an extension type, such as JSON, as it is, unless it is stored in views."""
    storage_type = _type_without_views(data_type.storage_type)
    return data_type if storage_type == data_type.storage_type else storage_type
