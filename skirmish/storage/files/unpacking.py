"""Reading zip archives, XML and JSON from other programs, within limits."""

import io
import zipfile
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from pydantic_core import from_json

from skirmish.errors import Refusal
from skirmish.storage.files.reading import MEGABYTE
from skirmish.storage.where import Where, quoted

MAX_DEPTH = 100  # of XML elements within each other


def is_zip(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def only_file_in(archive: bytes, limit: int, where: Where) -> bytes:
    """The content of an archive's one file, which may unpack to `limit` bytes."""
    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as opened:
            # A Mac adds a folder of its own to every archive that it makes.
            files = [f for f in opened.infolist() if not f.filename.startswith("__MACOSX/")]
            files = [each for each in files if not each.is_dir()]
            if len(files) != 1:
                raise where.refusal(f"this archive holds {len(files)} files, not one roster")
            # Only these two methods stop unpacking at the limit.
            if files[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise where.refusal("this archive is packed in an unusual way; unpack it first")
            with opened.open(files[0]) as file:
                content = file.read(limit + 1)
    except Refusal:
        raise
    except Exception as error:  # a damaged archive fails in as many ways as it has layers
        raise where.refusal(f"this is a damaged zip archive ({quoted(error)})") from error
    if len(content) > limit:
        raise where.refusal(f"unpacked, it is over the limit of {limit // MEGABYTE} MB")
    return content


def parse_xml(content: bytes, where: Where) -> Element:
    """The root of an XML document, with no namespace in the tags. A DOCTYPE is refused."""
    tree, parser, depth = TreeBuilder(), expat.ParserCreate(namespace_separator="}"), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > MAX_DEPTH:
            raise where.refusal(f"its XML is nested more than {MAX_DEPTH} deep")
        tree.start(tag.rpartition("}")[2], attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        tree.end(tag.rpartition("}")[2])

    def refuse_doctype(*details: object) -> None:  # entities can be declared nowhere else
        raise where.refusal("its XML has a DOCTYPE, which is never read")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = tree.data, refuse_doctype
    parser.buffer_text = True
    try:
        parser.Parse(content, True)
    except Refusal:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two for an encoding
        raise where.refusal(f"its XML is damaged or cut short ({error})"[:200]) from error
    return tree.close()


def parse_json(text: str, where: Where) -> object:
    """The value in a JSON text. The parser refuses one that is nested too deeply."""
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise where.refusal(f"its JSON is damaged or cut short ({error})") from error
