from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce, Greatest

from tables.models.names import name_key


def fill(apps: Any, schema_editor: Any) -> None:
    bankrolls = apps.get_model("tables", "Bankroll").objects
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE tables_bankroll SET name_key = %s WHERE id = %s",
            [(name_key(name), pk) for name, pk in bankrolls.values_list("name", "pk")],
        )
    # A session counts its own rebuys, so the rest of a bankroll's were new games.
    sittings = apps.get_model("tables", "Sitting").objects.filter(bankroll=OuterRef("pk"))
    rebuys = Subquery(sittings.values("bankroll").annotate(total=Sum("rebuys")).values("total"))
    bankrolls.update(new_games=Greatest(F("rebuys") - Coalesce(rebuys, 0), 0))
    bankrolls.filter(table__rebuys=False).update(new_games=F("rebuys"))


class Migration(migrations.Migration):
    dependencies = [("tables", "0003_people_and_receipts")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
