"""A run's outputs as a generation that is never published, so that a stage can query what is about to be."""

from collections.abc import Sequence
from pathlib import Path

from addm_pipeline.store.build import Build
from addm_pipeline.store.generation import Generation
from addm_pipeline.store.manifest import Manifest
from addm_pipeline.store.publish import create_table, create_views, open_portable


class Preview(Generation):
    """Has the tables of these assets only. Its catalog is written in `folder`."""

    def __init__(self, build: Build, assets: Sequence[str], folder: Path) -> None:
        super().__init__(build.layout, number=0, run_id=build.run.id)
        self.folder, self.assets, self._build = folder, list(assets), build
        self.catalog.parent.mkdir()
        views = [create_table(table, self.relation(table), as_view=True) for table in self.tables]
        with open_portable(self.catalog) as connection:
            connection.execute(f"BEGIN; {' '.join(views)} COMMIT")
            create_views(connection, map(self.manifest, assets))

    def manifest(self, asset: str) -> Manifest:
        return self._build.manifest(asset)
