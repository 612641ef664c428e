from hierarchynet.bundle.calibration import Traits
from hierarchynet.bundle.folder import shipped_calibration
from tools.choice.fitting import FIXED, chosen, fit
from tools.choice.labels import WORTH, read_labels, write_labels

NOTHING = Traits(*[0.0] * len(Traits._fields))


def test_the_fitter_learns_what_the_fixed_rule_cannot_see():
    method = [(NOTHING._replace(mean_surprise=4), "G"), (NOTHING._replace(mean_surprise=1), "B")]
    assert chosen(method, FIXED) == "G"
    assert chosen(method, fit([method] * 20)) == "B"
    assert chosen(method, fit([method] * 20, without=["mean_surprise"])) == "G"


def test_our_labels_name_public_commits_and_survive_a_rewrite(tmp_path):
    labels = read_labels()
    assert len(labels) > 300
    for place, letters in labels.items():
        assert len(place.commit) == 40 and place.path.endswith(".java")
        assert set(letters.values()) <= set(WORTH)
    write_labels(labels, tmp_path / "labels.tsv")
    assert read_labels(tmp_path / "labels.tsv") == labels


def test_the_shipped_model_has_a_weight_for_each_trait():
    assert set(shipped_calibration().choice) == set(Traits._fields)
