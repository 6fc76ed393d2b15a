"""Office files, written as their programs write them."""

import io
import struct
import zipfile
from xml.sax.saxutils import escape

import xlsxwriter


def workbook(*rows, **sheets):
    """One sheet of `rows`, or several by their titles."""
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        for title, lines in (sheets or {"Sheet": rows}).items():
            sheet = book.add_worksheet(title)
            for at, row in enumerate(lines):
                sheet.write_row(at, 0, row)
    return output.getvalue()


def archive(entries):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as target:
        for name, content in entries.items():
            target.writestr(name, content)
    return output.getvalue()


def edited(data, name, change):
    """An archive with one of its entries changed."""
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        entries = {each: source.read(each) for each in source.namelist()}
    return archive({**entries, name: change(entries[name])})


def ods(*rows):
    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    # LibreOffice fills a styled sheet out to its last row and column.
    blank = '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}{blank}" for row in rows)
    body += f'<table:table-row table:number-rows-repeated="1048000">{blank}'
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def xls(*rows, cells=(), sheets=1, size=None):
    """Excel 97's format. `cells` are more (row, column, value); `size` is the one it claims."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def cell(row, column, value):
        place = struct.pack("<HHH", row, column, 0)
        if isinstance(value, str):
            text = struct.pack("<HB", len(value), 1) + value.encode("utf-16-le")
            return record(0x204, place + text)
        return record(0x203, place + struct.pack("<d", value))

    def begin(kind):
        return record(0x809, struct.pack("<HHHHII", 0x600, kind, 0, 0, 0, 0))

    def head(offset):
        names = (f"Sheet{at:03}".encode() for at in range(sheets))
        about = (record(0x85, struct.pack("<IHBB", offset, 0, 8, 0) + name) for name in names)
        return begin(5) + record(0x42, struct.pack("<H", 1200)) + b"".join(about) + record(0xA)

    placed = [(r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row)]
    claim = record(0x200, struct.pack("<IIHHH", 0, size[0], 0, size[1], 0)) if size else b""
    sheet = begin(0x10) + claim + b"".join(cell(*each) for each in [*placed, *cells]) + record(0xA)
    return _compound_file(head(len(head(0))) + sheet)


def _compound_file(stream):
    """Sector 0 is the table of sectors, 1 the directory, and the rest the one stream."""
    free, end = 0xFFFFFFFF, 0xFFFFFFFE
    stream = stream.ljust(max(4096, -(-len(stream) // 512) * 512), b"\0")
    chain = [0xFFFFFFFD, end, *range(3, len(stream) // 512 + 2), end]

    def entry(name, kind, child, start, size):
        label = f"{name}\0".encode("utf-16-le")
        return struct.pack(
            "<64sHBBIII36xIQ", label, len(label), kind, 1, free, free, child, start, size
        )

    header = struct.pack(
        "<8s16xHHHHH6xIIIIIIIIII",
        *(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", 0x3E, 3, 0xFFFE, 9, 6),
        *(0, 1, 1, 0, 4096, end, 0, end, 0, 0),
    )
    table = struct.pack(f"<{len(chain)}I", *chain)
    directory = entry("Root Entry", 5, 1, end, 0) + entry("Workbook", 2, free, 2, len(stream))
    return (
        header.ljust(512, b"\xff")
        + table.ljust(512, b"\xff")
        + directory.ljust(512, b"\0")
        + stream
    )


def word_document(*blocks):
    """A block is a paragraph's text, a (text, style) pair, or a table as a list of rows."""
    import docx

    document, output = docx.Document(), io.BytesIO()
    for block in blocks:
        if isinstance(block, list):
            table = document.add_table(0, len(block[0]))
            for row in block:
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.text = str(text)
        else:
            document.add_paragraph(*(block if isinstance(block, tuple) else [block]))
    document.save(output)
    return output.getvalue()
