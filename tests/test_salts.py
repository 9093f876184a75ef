"""What a release signed still checks out, wherever the code has moved since."""

from droidforge.campaigns.members import rescue
from droidforge.sheets import terms


def test_the_salts_are_those_of_the_first_release():
    assert terms.SALT == "droidforge.builder.terms"
    assert rescue.SALT == "droidforge.campaigns.rescue"
