import pytest

from policycheck.engine.cel.quantity import parse_quantity

CANONICAL = """
0.5=500m 1024Mi=1Gi 1=1 1000=1k 1500=1500 1.5Gi=1536Mi 0.5Ki=512 1e3=1e3 1e4=10e3 1000m=1 0Gi=0
.5=500m 5.=5. Gi=0 .=0 -1.5=-1500m 0.0000000001=1n 1.1Ki=1126400m 100Ei=9223372036854775807
1.500=1.500 007=007 1e-99999999=1e-9 1e999999999=1e999999999
"""


@pytest.mark.parametrize("pair", CANONICAL.split())
def test_canonical_text(pair):
    text, canonical = pair.split("=")
    assert parse_quantity(text).canonical() == canonical


@pytest.mark.parametrize(
    "text", ["", "1K", "1ki", "512MB", "1 Gi", "1e3Mi", " 1", "1\n", "1e", "Ei", "1_0", "٣"]
)
def test_bad_text_is_refused(text):
    with pytest.raises(ValueError, match="is not a quantity"):
        parse_quantity(text)


def test_equality_and_order_go_by_value():
    assert len({parse_quantity(text) for text in ("1Ki", "1024", "1.024k", "1024000m")}) == 1
    assert parse_quantity("1G") < parse_quantity("1Gi") < parse_quantity("1e999999999")


def test_rounding_goes_away_from_zero():
    assert parse_quantity("1100u").rounded_up(-3).canonical() == "2m"
    assert parse_quantity("-1u").rounded_up(-3).canonical() == "-1m"


def test_a_sum_cannot_fill_the_memory():
    with pytest.raises(OverflowError):
        parse_quantity("1e999999999").add(parse_quantity("1"))
