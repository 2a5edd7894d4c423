"""The faults of records and pin formats, each at its place."""

import contextlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence

from policycheck.engine.documents.scalars import POLICY_WORDS
from policycheck.engine.documents.source import ReadError
from policycheck.engine.documents.splitting import split
from policycheck.engine.model.errors import Fault, PolicyError, UsageError
from policycheck.engine.model.suggest import did_you_mean
from policycheck.engine.policy.data import DataFile
from policycheck.engine.policy.discovery import role_of
from policycheck.engine.policy.files import PolicySource
from policycheck.engine.policy.library import Library, library_of
from policycheck.engine.upgrades.formats import Formats
from policycheck.engine.upgrades.pin import Pin
from policycheck.engine.upgrades.pins import Found
from policycheck.engine.upgrades.records import is_foreign, text_of
from policycheck.engine.upgrades.wellformed import record_findings


def record_faults(
    files: Iterable[DataFile], library: Library, pins: Mapping[str, str]
) -> Iterator[Fault]:
    """`pins` has the versions that the records' owner ships, by any name of their components."""
    main_names = library.components
    pins = {main_names.get(name, name): version for name, version in pins.items()}
    first: dict[str, DataFile] = {}
    for file in files:
        component = text_of(file.value.get("component"))
        component = main_names.get(component, component)
        yield from _faults_of(file, pins.get(component))
        if component and first.setdefault(component, file) is not file:
            message = f"{first[component].name} already has the record of {component}"
            advice = "Keep all its transitions in one document."
            yield file.fault(("component",), message, advice, "record/one-per-component")


def record_lint(
    stored: Sequence[PolicySource], library: Library, pins: Mapping[str, str]
) -> list[Fault]:
    """Return the faults in these files, and in the records that their own pins name.

    `library` need not hold the files: a record is read even where a rule beside it is broken.
    """
    formats = Formats(library)
    if faults := list(formats.faults()):
        return [*faults, *record_faults(_records_in(stored), library, pins)]
    shipped = Found([each.source for each in stored], formats).pins
    named = {file: pin for pin in shipped if (file := records_named_by(pin))}
    unread = {os.path.realpath(file): file for file in named}
    for each in stored:
        unread.pop(os.path.realpath(each.name), None)
    named_files = [PolicySource(file, found=False) for file in unread.values()]
    files = list(_records_in([*stored, *named_files]))
    known = {*library.components, *(text_of(file.value.get("component")) for file in files)}
    for name in pins.keys() - known:
        # A misspelt name would skip the rules about the pin without a word.
        guess = did_you_mean(name, known)
        raise UsageError(f'--component: there is no "{name}"' + (f"; {guess}" if guess else ""))
    stated = {pin.component: pin.version for pin in named.values()}
    faults = [*record_faults(files, library, stated | dict(pins))]
    try:
        library_of(named_files)
    except PolicyError as error:
        faults += error.faults
    for pin in (each for each in shipped if each.records_file and not records_named_by(each)):
        source = pin.sites[0].document.source
        message = f"the records of {pin.name}, {pin.records_file}, are no file under this folder"
        position = source.position(pin.sites[0].span.start)
        faults.append(Fault(source.name, *position, message, None, "record/missing-file"))
    return faults


def _records_in(stored: Sequence[PolicySource]) -> Iterator[DataFile]:
    for each in stored:
        for document in split(each.source):
            with contextlib.suppress(ReadError):
                value = document.parse(POLICY_WORDS).value
                role = role_of(value)
                if role == "records" or (
                    role == "policy" and value.keys() & {"upgrades", "replaces"}
                ):
                    yield DataFile.of(document, value)


def records_named_by(pin: Pin) -> str | None:
    """Return the file of records that a pin names, if that is in or under the pin's folder."""
    if not pin.records_file:
        return None
    folder = os.path.dirname(pin.sites[0].document.source.name)
    name = os.path.normpath(os.path.join(folder, pin.records_file))
    inside = os.path.join(os.path.realpath(folder), "")
    return name if os.path.isfile(name) and os.path.realpath(name).startswith(inside) else None


def _faults_of(file: DataFile, pin: str | None) -> Iterator[Fault]:
    for each in record_findings(file.value, pin):
        yield file.fault(each.route, each.message, each.help, each.rule, at_key=each.at_key)
    if is_foreign(file.value):  # the loader looks at the keys of a policy
        for key in file.outline.repeated_keys:
            message = f'the key "{key.route[-1]}" is written twice'
            yield file.fault(key.route, message, None, "record/record-shape", at_key=True)
