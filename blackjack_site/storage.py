from django.contrib.staticfiles.storage import HashedFilesMixin
from whitenoise.storage import CompressedManifestStaticFilesStorage

_STYLES, _ = HashedFilesMixin.patterns
_, _IMPORTS = HashedFilesMixin._js_module_import_aggregation_patterns  # type: ignore[attr-defined]


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Where names are replaced by hashed ones. Only our own scripts import others, and searching
    # the admin's libraries too would add a second to a first start.
    patterns = (_STYLES, (r"js[/\\]*.js", _IMPORTS))

    def stored_name(self, name: str) -> str:
        # Until `serve` has collected the files, whitenoise finds them under their own names.
        return str(super().stored_name(name)) if self.hashed_files else name
