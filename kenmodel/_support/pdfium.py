"""The lock that every use of PDFium must hold, since the library is not thread-safe."""

from threading import Lock

PDFIUM_LOCK = Lock()
