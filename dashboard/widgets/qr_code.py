"""A link as a picture for a phone's camera."""

import segno


def qr_code(link: str, meaning: str) -> str:
    source = segno.make(link, micro=False).svg_data_uri(light="#fff", border=3)
    return f'<img class="qr" src="{source}" alt="A QR code of the link to {meaning}">'
