from tests.support.snapshots import each_look

__all__ = ["each_look"]
