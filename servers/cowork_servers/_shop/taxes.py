"""Tax rates and classes, and the tax on an amount."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from pydantic import Field, WithJsonSchema

from cowork_db import Row
from cowork_servers._kit import Context, Effect, ToolError, choose, equal
from cowork_servers._shop.fields import amount, cents
from cowork_servers._shop.store import TAX_CLASSES, TAX_RATES, listed, setting, shop

Percent = Annotated[
    Decimal, Field(ge=0, le=100, decimal_places=4), WithJsonSchema({"type": "string"})
]

_PLACE = ("country", "state", "city")


@shop.tool(Effect.READS)
def woo_tax_rates_list(
    context: Context,
    taxClass: str | None = None,
    perPage: int | None = None,
    page: int | None = None,
) -> Row:
    """List tax rates, in percent. `taxClass` is the slug of a class."""
    rows = TAX_RATES.select(context, equal("class", taxClass or None), order=["-id"])
    return listed("tax_rates", rows, page, perPage)


@shop.tool(Effect.READS)
def woo_tax_rates_get(context: Context, rateId: int) -> Row:
    """Get one tax rate."""
    return TAX_RATES.get(context, rateId)


@shop.tool(Effect.ADDS)
def woo_tax_rates_create(
    context: Context,
    country: str,
    rate: Percent,
    state: str | None = None,
    name: str | None = None,
    priority: int = 1,
    compound: bool = False,
    shipping: bool = True,
    class_: str = "standard",
) -> Row:
    """Add a tax rate, in percent, for a two-letter `country`, or for all with an empty one.

    Of the rates with one priority, an order pays the one that names its address most closely.
    """
    if country and not (len(country) == 2 and country.isascii() and country.isalpha()):
        raise ToolError("`country` is a code of two Latin letters, such as RU.")
    values = {"country": country.upper(), "state": state, "rate": rate, "name": name}
    values["class"] = tax_class(context, class_)
    return TAX_RATES.insert(
        context, values, priority=priority, compound=compound, shipping=shipping
    )


@shop.tool(Effect.READS)
def woo_tax_classes_list(context: Context) -> list[Row]:
    """List the tax classes."""
    return list(TAX_CLASSES.select(context))


def tax_class(context: Context, slug: str) -> str:
    known = {"standard", *(row["slug"] for row in TAX_CLASSES.select(context))}
    return choose("tax class", slug or "standard", sorted(known))


@dataclass(frozen=True)
class Taxes:
    """The rates that may apply to one order, those that name its address most closely last."""

    rates: list[Row]
    included: bool
    """Whether the prices of products include tax. The cost of shipping never does."""

    @classmethod
    def of(cls, context: Context, order: Row) -> "Taxes":
        if setting(context, "calc_taxes") != "yes":
            return cls([], included=False)
        country, _, state = (setting(context, "default_country") or "").partition(":")
        addresses = order.get("shipping"), order.get("billing")
        home = {"country": country, "state": state}
        address = next((each for each in addresses if each and each.get("country")), home)
        here = [
            rate
            for rate in TAX_RATES.select(context, order=["-id"])
            if all(_covers(rate[part], address.get(part)) for part in _PLACE)
        ]
        here.sort(key=lambda rate: [bool(rate[part]) for part in reversed(_PLACE)])
        return cls(here, included=setting(context, "prices_include_tax") == "yes")

    def split(self, price: Decimal, slug: str | None) -> tuple[Decimal, Decimal]:
        """An amount at the shop's prices, as what it is without tax and the tax."""
        share = _share(
            [r for r in self.rates if (r["class"] or "standard") == (slug or "standard")]
        )
        tax = cents(price * share / (1 + share) if self.included else price * share)
        return price - tax if self.included else price, tax

    def on_shipping(self, cost: Decimal) -> Decimal:
        standard = [rate for rate in self.rates if (rate["class"] or "standard") == "standard"]
        return cents(cost * _share([rate for rate in standard if rate.get("shipping", True)]))


def _covers(named: str | None, part: object) -> bool:
    return not named or named.casefold() == str(part).casefold()


def _share(rates: list[Row]) -> Decimal:
    """The tax on 1: a rate for each priority, compound ones on top of the others."""
    chosen = {rate.get("priority"): rate for rate in rates}.values()
    share = Decimal(0)
    for rate in sorted(chosen, key=lambda rate: bool(rate.get("compound"))):
        share += (1 + share if rate.get("compound") else 1) * amount(rate["rate"]) / 100
    return share
