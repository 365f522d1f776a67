"""The printable price guide."""

import streamlit as st

from analysis.players.styles import Prior
from analysis.teaching.figures import strengths
from analysis.teaching.price_guide import COSTS, GUIDE, STACKS, STAGES, price_guide
from analysis.text.rivals import rivals_phrase
from analysis.text.wording import percent, percent_interval, sending_round
from dashboard.state.visit import Visit
from dashboard.widgets.controls import download
from dashboard.widgets.rivals import my_table_switch
from dashboard.widgets.safe_text import tag, text_table

_PRINT_STYLE = (
    "@page{margin:2cm}body{font:10.5pt/1.3 system-ui,sans-serif;max-width:17cm;margin:auto}"
    "@media screen{body{padding:2cm}}table{border-collapse:collapse;width:100%}"
    "td,th{border-bottom:1px solid #999;padding:2pt 4pt;text-align:left}h3{margin:9pt 0 2pt}p{margin:4pt 0}"
)


def guide_html(rivals: Prior) -> str:
    guide = price_guide(rivals)
    found = strengths("rules", rivals)
    tables = "".join(
        f"<div><h3>{stage}</h3>"
        + text_table(("Your stack", *COSTS), ((stack, *row) for stack, row in zip(STACKS, prices, strict=True)))
        + tag("p", f"A card that joins your run: {sending_round(laps)}.", "say note")
        + "</div>"
        for stage, prices, laps in zip(STAGES, guide.prices, guide.laps, strict=True)
    )
    results = ((name, percent_interval(share)) for name, share in found.shares.items())
    lead = (
        "Take a lone card once it carries this many chips. Played to the letter, this wins "
        f"{percent(found.shares[GUIDE].mean)} of three-player games against {rivals_phrase([rivals])}."
    )
    method = (
        "For three players. The prices are those that won most in simulated games. Each rule then played "
        f"{found.games:,} other games against two such rivals, where an even share is 33%; ± is a 95% interval. "
        "The four common rules take a card that joins a run at once."
    )
    reading = (
        "Each column is a range of cards. Never send a card round to a rival who has no chips, or who could take it "
        "at no loss."
    )
    return (
        f'<div class="guide">{tag("p", lead, "say lead")}{tag("p", reading, "say")}<div class="guide-tables">{tables}'
        f"<div><h3>How the rules compare</h3>{text_table(('Rule', 'Wins'), results)}</div></div>"
        f"{tag('p', method, 'say note')}</div>"
    )


def show(visit: Visit) -> None:
    my_table_switch(visit)
    body = guide_html(visit.my_table)
    title = "No Thanks! price guide"
    st.html(body)
    page = (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title><style>{_PRINT_STYLE}</style>'
        f"<h2>{title}</h2>{body}</html>"
    )
    download("One page to print", page, "price-guide.html")
