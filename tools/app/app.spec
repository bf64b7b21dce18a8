# What PyInstaller puts in the app. `python -m tools.app` runs this file.

from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata
from resvg_py import svg_to_bytes

from skirmish import system
from skirmish.cli.desktop.file_type import DESCRIPTION, MIME_TYPE
from skirmish.storage.images.sprites import FOLDER, ICON
from skirmish.storage.saves.reading import SUFFIX
from tools.app import contents

# PyInstaller converts this picture to each system's kind of icon.
icon = Path(workpath, "icon.png")
icon.write_bytes(svg_to_bytes(svg_path=str(FOLDER / f"{ICON}.svg"), width=1024, height=1024))

analysis = Analysis(
    ["entry.py"],
    pathex=[str(contents.ROOT)],
    hiddenimports=contents.own_modules(),
    excludes=contents.UNUSED_MODULES,
    # The metadata has the program's version, and the license of each library.
    datas=contents.data_files() + copy_metadata("skirmish-table", recursive=True),
)
binaries = [each for each in analysis.binaries if not each[0].startswith(contents.SYSTEM_LIBRARIES)]
executable = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name=contents.PROGRAM,
    console=False,
    icon=None if system.LINUX else str(icon),
)
folder = COLLECT(executable, binaries, analysis.datas, name=contents.NAME)

if system.MAC:
    identifier = "app.skirmish-table"
    BUNDLE(
        folder,
        name=f"{contents.NAME}.app",
        icon=str(icon),
        bundle_identifier=identifier,
        version=contents.VERSION,
        info_plist={
            "LSApplicationCategoryType": "public.app-category.board-games",
            "NSLocalNetworkUsageDescription": "To play with a friend at another laptop.",
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": f"{identifier}.battle",
                    "UTTypeDescription": DESCRIPTION,
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {
                        "public.filename-extension": [SUFFIX.removeprefix(".")],
                        "public.mime-type": [MIME_TYPE],
                    },
                }
            ],
            # SDL reports a double-clicked save as a dropped file.
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": DESCRIPTION,
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [f"{identifier}.battle"],
                }
            ],
        },
    )
