"""Conditional formats and data validations: rules that cover areas and may hold formulas."""

from copy import deepcopy
from dataclasses import dataclass

from openpyxl.formatting.formatting import ConditionalFormattingList
from openpyxl.formatting.rule import Rule
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from cowork_servers._excel.areas import Area, Place, Shift
from cowork_servers._excel.references import Change, rewritten


@dataclass(frozen=True)
class Covering:
    """Relative references in the rule's formulas are written for the top left of its areas."""

    rule: Rule | DataValidation
    areas: list[Area]

    def rewrite(self, change: Change) -> None:
        rule = self.rule
        if isinstance(rule, Rule):
            rule.formula = [rewritten(formula, change) for formula in rule.formula]
        else:
            rule.formula1 = rule.formula1 and rewritten(rule.formula1, change)
            rule.formula2 = rule.formula2 and rewritten(rule.formula2, change)

    def over(self, areas: list[Area]) -> "Covering":
        """A copy that does for `areas` what this rule would do if it were filled into them."""
        other = Covering(deepcopy(self.rule), areas)
        if areas:
            (row, column), (new_row, new_column) = self._origin, other._origin
            other.rewrite(lambda reference: reference.copied(new_row - row, new_column - column))
        return other

    def shifted(self, shift: Shift) -> "Covering":
        """On the cells that remain. Its formulas still need the shift that all formulas get."""
        pieces = [piece for area in self.areas for piece in shift.pieces(area)]
        moved = [new for piece in pieces if (new := shift.area(piece))]
        kept = pieces if shift.inserts else [p for a in pieces for p in _without(a, shift.block)]
        return Covering(self.over(kept).rule, moved)

    def without(self, hole: Area) -> "Covering":
        return self.over([piece for area in self.areas for piece in _without(area, hole)])

    @property
    def _origin(self) -> Place:
        return min(area.top for area in self.areas), min(area.left for area in self.areas)


def rules_of(sheet: Worksheet) -> list[Covering]:
    found: list[tuple[Rule | DataValidation, object]] = [
        (rule, group.sqref) for group in sheet.conditional_formatting for rule in group.rules
    ]
    found += [(rule, rule.sqref) for rule in sheet.data_validations.dataValidation]
    return [Covering(rule, [Area.parse(a) for a in str(cells).split()]) for rule, cells in found]


def set_rules(sheet: Worksheet, coverings: list[Covering]) -> None:
    """Replace the sheet's rules. One that covers nothing is dropped."""
    sheet.conditional_formatting = ConditionalFormattingList()
    sheet.data_validations.dataValidation = []
    for covering in coverings:
        if not (cells := " ".join(map(str, covering.areas))):
            continue
        if isinstance(covering.rule, Rule):
            sheet.conditional_formatting.add(cells, covering.rule)
        else:
            covering.rule.sqref = cells
            sheet.add_data_validation(covering.rule)


def _without(area: Area, hole: Area) -> list[Area]:
    if (cut := area & hole) is None:
        return [area]
    around = (
        Area(area.top, area.left, cut.top - 1, area.right),
        Area(cut.top, area.left, cut.bottom, cut.left - 1),
        Area(cut.top, cut.right + 1, cut.bottom, area.right),
        Area(cut.bottom + 1, area.left, area.bottom, area.right),
    )
    return [piece for piece in around if piece.size]
