from formats.conftest import file_of, sample

__all__ = ["file_of", "sample"]
