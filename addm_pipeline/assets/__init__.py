"""The pipeline's stages as Dagster assets, sensors and a schedule."""
