"""Printing, and export to PDF."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QPagedPaintDevice, QPdfWriter, QTextDocument
from PySide6.QtPrintSupport import QPrintDialog, QPrinter

from foreword.documents.errors import DocumentError
from foreword.documents.saving import save_bytes
from foreword.ui.widgets.questions import ask_where_to_save, show_error
from foreword.ui.workspace.document import Document

_POINTS = 11


def print_document(document: Document) -> None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(document.name)
    if QPrintDialog(printer, document).exec():
        _lay_out(document, printer)


def export_pdf(document: Document) -> None:
    suggested = (document.path or Path(document.name)).with_suffix(".pdf")
    if path := ask_where_to_save(document, "Export to PDF", suggested, "PDF (*.pdf)"):
        # Made in memory, since Qt's writer reports no failure.
        pdf = QBuffer()
        pdf.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(pdf)
        writer.setTitle(document.name)
        _lay_out(document, writer)
        try:
            document.about_to_write.emit(path)
            save_bytes(path, bytes(pdf.data().data()))
        except DocumentError as error:
            show_error(document, str(error))


def _lay_out(document: Document, pages: QPagedPaintDevice) -> None:
    font = document.view.font()
    font.setPointSize(_POINTS)
    paged = QTextDocument()
    paged.setDefaultFont(font)
    paged.setPlainText(document.buffer.searchable_text())
    paged.print_(pages)
