"""Copy every row of a site into PostgreSQL, which must be the default database."""

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection
from django.db.models import Model


def copy_from(source: str) -> int:
    """Call inside a transaction, which puts off the checks of foreign keys. Gives the rows."""
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    tables = [model._meta.db_table for model in models]
    connection.check_constraints()  # or TRUNCATE refuses, with the migrations' checks still due
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    rows = sum(_copy(model, source) for model in models)
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        for table in tables:
            cursor.execute(f'ANALYZE "{table}"')
    return rows


def _copy(model: type[Model], source: str) -> int:
    """By COPY, since saving a row would set its times afresh."""
    table, fields = model._meta.db_table, model._meta.concrete_fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    rows = model._base_manager.using(source).values_list(*(field.attname for field in fields))
    try:
        with (
            connection.wrap_database_errors,
            connection.cursor() as cursor,
            cursor.copy(f'COPY "{table}" ({columns}) FROM STDIN') as copy,
        ):
            for row in rows.iterator():
                pairs = zip(fields, row, strict=True)
                copy.write_row([field.get_db_prep_save(v, connection) for field, v in pairs])
    except DatabaseError as error:
        cause = str(error).splitlines()[0]
        raise CommandError(f"PostgreSQL refused a row of {table}: {cause}.") from None
    if (copied := model._base_manager.count()) != rows.count():
        raise CommandError(f"{table} changed while it was being copied.")
    return copied
