from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def stored_name(self, name: str) -> str:
        # Until `serve` has collected the files, whitenoise finds them under their own names.
        return str(super().stored_name(name)) if self.hashed_files else name
