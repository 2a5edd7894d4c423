"""Charts and overlays, with the real helm and kustomize."""

import shutil
import subprocess

import pytest

from policycheck.engine.workspace.render import programs

IMMUTABLE = "kubernetes/selector-immutable"


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@pytest.fixture
def chart(write, deployment):
    write("charts/web/Chart.yaml", "apiVersion: v2\nname: shop\nversion: 1.0.0")
    write("charts/web/values.yaml", "app: one")
    write("charts/web/templates/app.yaml", deployment('"{{ .Values.app }}"'))


@needs("helm")
@pytest.mark.usefixtures("chart")
def test_piped_output_goes_by_its_templates(found):
    command = ["helm", "template", "charts/web", "--set", "app=-bad"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert {each[:2] for each in found("-", stdin=output)} == {
        ("shop/templates/app.yaml", 7),
        ("shop/templates/app.yaml", 10),
    }


@needs("helm")
@pytest.mark.usefixtures("chart")
def test_an_immutable_change_through_values(found, git, commit, write):
    write("prod.yaml", "app: prod")
    commit()
    write("charts/web/values.yaml", "app: two")
    expected = [("charts/web/values.yaml", 1, IMMUTABLE)]
    assert found("--base", "HEAD", "--no-render") == []
    assert found("--base", "HEAD", "--render") == expected
    assert found("--pre-commit", "--render", "charts/web/values.yaml") == expected
    assert found("--base", "HEAD", "--render", "--values", "prod.yaml") == []
    assert found("--staged", "--render") == []
    git("add", "-A")
    assert found("--staged", "--render") == expected


@needs("helm")
@pytest.mark.usefixtures("chart")
def test_a_chart_that_does_not_render_is_an_error(found, write):
    assert found(".", "--render") == []
    write("charts/web/templates/bad.yaml", "{{ nope }}")
    assert found(".", "--render") == [("charts/web/templates/bad.yaml", 1, "render/failed")]


@needs("helm")
@pytest.mark.usefixtures("chart")
def test_a_fault_in_a_template_is_not_rendered_again(found, write, monkeypatch):
    write("charts/web/templates/bad.yaml", "{{ nope }}")
    first = found(".")
    monkeypatch.setattr(programs, "run", None)
    assert found(".") == first == [("charts/web/templates/bad.yaml", 1, "render/failed")]


@needs("kustomize")
def test_a_change_to_a_base_reaches_each_overlay(found, commit, write, deployment):
    write("base/kustomization.yaml", "resources: [app.yaml]")
    write("base/app.yaml", deployment("one"))
    for stage in ("dev", "prod"):
        write(f"{stage}/kustomization.yaml", f"resources: [../base]\ncommonLabels: {{at: {stage}}}")
    commit()
    assert found(".", "--render") == []
    write("base/app.yaml", deployment("two"))
    assert found("--base", "HEAD") == [("base/app.yaml", 7, IMMUTABLE)]


@pytest.mark.usefixtures("chart")
def test_a_missing_program_is_named(cli):
    done = cli(".", "--render", env={"PATH": ""})
    assert done.returncode == 2 and "--render needs helm" in done.stderr


@needs("helm")
@pytest.mark.usefixtures("chart")
def test_a_chart_that_is_named_by_a_file_or_has_moved(found, git, commit, write):
    commit()
    write("charts/web/values.yaml", "app: two")
    assert found("--base", "HEAD", "--render", "charts/web/values.yaml") == [
        ("charts/web/values.yaml", 1, IMMUTABLE)
    ]
    git("mv", "charts/web", "charts/shop")
    assert found("--base", "HEAD", "--render") == [("charts/shop/values.yaml", 1, IMMUTABLE)]
