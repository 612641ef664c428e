import json

import pytest

from hierarchynet.bundle.calibration import Calibration
from tools.reading.__main__ import main


def test_labels_reach_the_lines_that_they_were_given_to(corpus, tmp_path, capsys):
    folder = tmp_path / "reading"
    main(["sheet", str(corpus), str(folder), "--split", "train", "--count", "4"])
    assert "template" not in (folder / "sheet.txt").read_text()
    key = json.loads((folder / "key.json").read_text())
    letters = {(each["method"], each["number"]): "N" for each in key}
    ours = [each for each in key if each["system"] == "model" and each["part"] == "summary"]
    letters[ours[0]["method"], ours[0]["number"]] = "F"
    rows = ["".join(v for (method, _), v in letters.items() if method == n) for n in range(4)]
    (folder / "labels.txt").write_text("".join(f"{n} {row}\n" for n, row in enumerate(rows)))
    main(["score", str(folder), "--fit"])
    printed = capsys.readouterr().out
    assert "model, 4 summaries: false 25.0%, garbled 0.0%" in printed
    weights = json.loads(printed[printed.index("{") :])
    assert Calibration.from_table({"least_confidence": 0.5, "weights": weights}).weights["constant"]

    (folder / "labels.txt").write_text("0 N" * 9)
    with pytest.raises(SystemExit, match="method 0 needs"):
        main(["score", str(folder)])
