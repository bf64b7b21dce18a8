"""The PDFs, measured as a printer would draw them."""

from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE
from pytest import approx

from skirmish.cli import main
from skirmish.games import game_named, game_names
from skirmish.miniatures import ArmyColors, read_kit
from skirmish.miniatures.assembly import assemble
from skirmish.reports.printing.army import army_pdf
from skirmish.reports.printing.reference import reference_pdf
from skirmish.storage import catalog
from skirmish.storage.images.pictures import TOKEN, read_picture
from skirmish.tabletop.armies import Army, Entry

DPI = 144
SIZES = {"a4": (8.268, 11.693), "letter": (8.5, 11)}


def pages(pdf):
    return list(pypdfium2.PdfDocument(pdf))


def inches(page):
    return approx([side / 72 for side in page.get_size()], abs=0.001)


def text(page):
    return " ".join(page.get_textpage().get_text_range().split())


def extent(page, color=None):
    """The left, top, right and bottom of all the ink, or of one color, in inches."""
    pixels = np.asarray(page.render(DPI / 72).to_pil().convert("RGB"), int)
    inked = abs(pixels - color).max(axis=2) < 40 if color else pixels.min(axis=2) < 200
    ys, xs = inked.nonzero()
    return np.array([xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]) / DPI


def size(box):
    return approx(list(box[2:] - box[:2]), abs=2.6 / DPI)


def army_of(rules="fantasy", count=1, **values):
    profile = game_named(rules).profile_type(**{"name": "Guard", **values})
    return Army("Host", rules, (Entry(profile, count),))


def assert_within_margins(page):
    left, top, right, bottom = extent(page)
    width, height = (side / 72 for side in page.get_size())
    assert min(left, top, width - right, height - bottom) >= 0.45


def test_the_rule_card_is_four_inches_by_six(tmp_path):
    assert main(["print", "six-four-six", "-o", str(tmp_path / "card.pdf")]) == 0
    (card,) = pages(tmp_path / "card.pdf")
    assert card.get_size() == (288, 432)
    words = card.get_textpage()
    last = words.search("every enemy.").get_next()
    assert words.get_charbox(last[0])[1] > 0.25 * 72  # the rules end above the ruler's label


@pytest.mark.parametrize("paper", SIZES)
def test_the_card_is_true_to_size_on_paper_too(paper):
    (page,) = pages(reference_pdf(game_named("six-four-six"), paper))
    lines = [each.get_bounds() for each in page.get_objects()]
    sizes = [((right - left) / 72, (top - bottom) / 72) for left, bottom, right, top in lines]
    assert max(sizes, key=lambda each: each[1]) == approx((4, 6), abs=0.015)
    assert SIZES[paper] == inches(page)


@pytest.mark.parametrize("paper", SIZES)
@pytest.mark.parametrize("rules", [name for name in game_names() if name != "six-four-six"])
def test_a_reference_is_one_page(rules, paper):
    (page,) = pages(reference_pdf(game_named(rules), paper))
    assert SIZES[paper] == inches(page)
    assert_within_margins(page)


def test_the_reference_lists_house_prices():
    (page,) = pages(reference_pdf(game_named("fantasy"), prices={"damage": (7, 9)}))
    assert "Damage 7, 9" in text(page)
    assert "Dodge 1, 2, 3, 4" in text(page)


@pytest.mark.parametrize(("rules", "base"), [("fantasy", 32 / 25.4), ("microbattle", 2)])
def test_a_token_is_as_wide_as_its_base(rules, base):
    (page,) = pages(army_pdf(army_of(rules, base=base), parts=["tokens"]))
    assert size(extent(page, ArmyColors().army)) == [base, base]


def test_a_photo_is_printed_within_its_rim(tmp_path):
    Image.new("RGB", (300, 100), (0, 255, 0)).save(tmp_path / "a.png")
    army = army_of(base=2, picture=read_picture(tmp_path / "a.png", TOKEN))
    (page,) = pages(army_pdf(army, parts=["tokens"]))
    assert size(extent(page, (0, 255, 0))) == [1.72, 1.72]


def test_a_roster_itemizes_and_has_a_box_for_each_wound():
    examples = catalog.load_army("authors-examples")
    army = replace(examples, entries=(replace(examples.entries[4], count=3),))
    (page,) = pages(army_pdf(army, "letter", parts=["roster"]))
    assert "3 × 22 = 66 points" in text(page)
    assert "2 for hit bonus + 4 for save + 4 for morale + 4 for wounds" in text(page)
    bounds = [each.get_bounds() for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
    assert sum(9 < right - left < 12 for left, _, right, _ in bounds) == 3 * 4


@pytest.mark.parametrize(
    ("rules", "base"), [("fantasy", 32 / 25.4), ("microbattle", 2), ("fantasy", 4)]
)
def test_a_standee_has_two_halves_of_its_true_base_about_the_fold(rules, base):
    magenta = ArmyColors((255, 0, 255))
    army = replace(army_of(rules, base=base, kit=read_kit("eagle")), colors=magenta)
    (page,) = pages(army_pdf(army, "letter", parts=["standees"]))
    pixels = np.asarray(page.render(DPI / 72).to_pil().convert("RGB"), int)
    colored = abs(pixels - magenta.army).max(axis=2) < 8
    rows = colored.any(axis=1).nonzero()[0]
    runs = np.split(rows, (np.diff(rows) > 1).nonzero()[0] + 1)
    for half in (runs[0], runs[-1]):
        width = colored[half].any(axis=0).sum()
        assert [width / DPI, len(half) / DPI] == approx([base, base / 2], abs=0.025)
    front, back = (each.get_bounds() for each in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
    fold = 11 * 72 - (rows[0] + rows[-1] + 1) / 2 / DPI * 72
    assert fold - front[3] == approx(back[1] - fold, abs=1)
    assert_within_margins(page)


def test_a_standee_is_as_tall_as_its_miniature_and_has_its_name_and_number():
    kit = read_kit("spearman")
    (page,) = pages(army_pdf(army_of(count=2, base=1.5, kit=kit), parts=["standees"]))
    _, bottom, _, top = next(page.get_objects([FPDF_PAGEOBJ_IMAGE])).get_bounds()
    height = max(mesh.points[:, 2].max() for mesh in assemble(kit, "standing", 80))
    assert (top - bottom) / 72 == approx(1.5 * height, abs=0.03)
    assert (text(page).count("Guard"), text(page).count("2")) == (4, 2)


def test_a_photo_stands_without_its_backdrop(tmp_path):
    photo = Image.new("RGB", (300, 300), (255, 0, 0))
    photo.paste((0, 255, 0), (100, 100, 200, 300))
    photo.save(tmp_path / "a.png")
    army = army_of(picture=read_picture(tmp_path / "a.png", TOKEN))
    (page,) = pages(army_pdf(army, parts=["standees"]))
    left, top, right, bottom = extent(page, (0, 255, 0))
    assert [right - left, bottom - top] == approx([0.7, 2 * 1.4 + 0.08], abs=0.06)


def test_names_print_as_they_are_written():
    name = "Zoë's jeux 戦 **{nb}** Привет"
    roster, tokens, _ = pages(army_pdf(replace(army_of(name=name, base=4), name=name)))
    assert text(roster).count(name) == text(tokens).count(name) == 2


def test_a_large_army_runs_on_within_the_margins():
    giant = army_of(name="Long " * 40, wounds=99, base=12).entries
    army = Army("Host", "fantasy", (*army_of(count=150, wounds=9, base=0.5).entries, *giant))
    printed = pages(army_pdf(army, "letter"))
    assert text(printed[1]).startswith("Host Continued")
    assert sum(text(page).count("Guard") for page in printed) >= 151
    assert "Too wide for the paper" in text(printed[2])
    for page in printed:
        assert_within_margins(page)


def test_the_command_prints_an_army(tmp_path):
    assert main(["print", "marine-squad", "-o", str(tmp_path / "a.pdf"), "--paper", "Letter"]) == 0
    roster, tokens, standees = pages(tmp_path / "a.pdf")
    assert SIZES["letter"] == inches(roster)
    assert "Marine" in text(tokens)
    assert "Marine" in text(standees)


@pytest.mark.parametrize(("wanted", "name"), [("no-such-army", "a.pdf"), ("fantasy", "army.toml")])
def test_the_command_refuses_and_writes_nothing(tmp_path, capsys, wanted, name):
    assert main(["print", wanted, "-o", str(tmp_path / name)]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert list(tmp_path.iterdir()) == []
