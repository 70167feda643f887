"""The addm command."""
