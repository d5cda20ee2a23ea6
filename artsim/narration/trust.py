"""Where a result's vigilance came from, and how much the result depends on the order."""

from artsim.core.model import AnyModel
from artsim.core.numbers import counted, vigilance_text


def group_noun(model: AnyModel) -> str:
    return "cluster" if model.joins else "category"


def suggested(model: AnyModel) -> str:
    rho = f"<b>{vigilance_text(model.parameters.rho)}</b>"
    if model.joins:
        low = vigilance_text(model.lower_vigilance)
        return f"Vigilances {rho} and <b>{low}</b> were suggested from the data."
    return f"Vigilance {rho} was suggested from the data."


def order_matters(model: AnyModel, count: int, shuffles: int, fewest: int, most: int, split: float) -> str:
    """`count` is the present order's. `split` is the share of its pairs that the shuffles part."""
    noun = group_noun(model)
    orders = f"{counted(shuffles, 'shuffled order')} {'gives' if shuffles == 1 else 'give'}"
    if fewest == most == count and not split:
        return f"Order does not matter here: {orders} the same {counted(count, noun)}."
    number, _, nouns = counted(most, noun).partition(" ")
    spread = f"<b>{number if fewest == most else f'{fewest:,} to {number}'}</b> {nouns}"
    if not fewest <= count <= most:
        spread += f", not {count:,},"
    share = f"{split:.0%}" if split >= 0.005 or not split else "under 1%"
    verdict = "Order matters" if split >= 0.05 else "Order matters little"
    splits = "splits" if shuffles == 1 else "on average split"
    return f"{verdict}: {orders} {spread} and {splits} <b>{share}</b> of the pairs grouped here."
