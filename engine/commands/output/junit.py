"""JUnit XML: a suite for each file, and a case for each violation."""

from collections import Counter
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from policycheck.engine.commands.output.text import about, render_violation, summary
from policycheck.engine.model.findings import RANK
from policycheck.engine.model.report import Report, Violation
from policycheck.engine.model.wording import printable


def junit_xml(report: Report, fail_on: str) -> str:
    """A case fails if its violation fails the run. The others pass, and keep their text."""
    root = Element("testsuites", name="policycheck")
    for file, violations in groupby(report.violations, lambda each: each.file):
        suite = SubElement(root, "testsuite", name=printable(file))
        names: Counter[str] = Counter()
        for violation in violations:
            suite.append(_case(violation, names, fail_on))
    # Most readers take a report without cases for a broken one.
    suite = SubElement(root, "testsuite", name="policycheck")
    case = SubElement(suite, "testcase", name="summary", classname="policycheck")
    SubElement(case, "system-out").text = summary(report)
    for group in (root, *root):
        group.set("tests", str(len(group.findall(".//testcase"))))
        group.set("failures", str(len(group.findall(".//failure"))))
        group.set("errors", "0")
    indent(root)
    body = tostring(root, encoding="us-ascii").decode()
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'


def _case(violation: Violation, names: Counter[str], fail_on: str) -> Element:
    file = printable(violation.file)
    name = ": ".join(filter(None, (printable(violation.rule), about(violation))))
    names[name] += 1
    if names[name] > 1:  # readers keep one case of each name
        name += f" ({names[name]})"
    case = Element("testcase", name=name, classname=file, file=file, line=str(violation.line))
    if fail_on in RANK and RANK[violation.severity] >= RANK[fail_on]:
        message = printable(violation.message)
        told = SubElement(case, "failure", message=message, type=violation.severity)
    else:
        told = SubElement(case, "system-out")
    told.text = render_violation(violation)
    return case
