"""One refresh in progress. Its outputs stay private until they are published."""

from pathlib import Path

from pydantic import ValidationError

from addm_pipeline.store.generation import DamagedWarehouseError, Generation, NoWarehouseError, read_pointer
from addm_pipeline.store.layout import Layout, write_atomically
from addm_pipeline.store.manifest import Manifest
from addm_pipeline.store.outputs import Outputs, read_manifest


class Run(Outputs):
    """Reads an asset's output from this run if it has one, else from the published generation."""

    def __init__(self, layout: Layout, run_id: str) -> None:
        self.layout, self.id = layout, run_id
        self.folder = layout.runs / run_id
        self._manifests: dict[str, Manifest] = {}

    def published(self) -> Generation | None:
        try:
            return Generation.pointed_at(self.layout, read_pointer(self.layout))
        except (NoWarehouseError, DamagedWarehouseError):
            return None

    def staged(self) -> list[Path]:
        return list(self.folder.glob("*.json"))

    def assets(self) -> list[str]:
        published = self.published()
        return sorted({path.stem for path in self.staged()}.union(published.assets if published else []))

    def manifest(self, asset: str) -> Manifest:
        if asset not in self._manifests:
            self._manifests[asset] = read_manifest(self.folder, asset) or self._published_manifest(asset)
        return self._manifests[asset]

    def stage(self, manifest: Manifest) -> None:
        write_atomically(self.folder / f"{manifest.asset}.json", manifest.model_dump_json().encode())
        self._manifests[manifest.asset] = manifest

    def _published_manifest(self, asset: str) -> Manifest:
        published = self.published()
        try:
            found = published and read_manifest(published.folder, asset)
        except ValidationError:
            found = None  # damaged: the asset starts from nothing
        return found or Manifest(asset=asset, summary="")
