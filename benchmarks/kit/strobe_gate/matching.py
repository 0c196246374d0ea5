"""Lines up the old and the new runs of each benchmark, and refuses whatever is missing on one side."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from .errors import Refusal
from .results import Results, Run, listed


@dataclass(frozen=True)
class Match:
    """The runs of one benchmark. Those at the same index were made one after the other, where the gate made them."""

    name: str
    old: list[Run]
    new: list[Run]
    counters: list[str]
    """Those that every run has."""

    @property
    def crosses_releases(self) -> bool:
        return self.old[0].version != self.new[0].version


@dataclass(frozen=True)
class Matcher:
    names: re.Pattern[str]
    prefixes: tuple[str, ...]
    """Of the counters that will be judged."""
    allow_new: bool = False

    def shared(self, what: str, old: Collection[str], new: Collection[str], sources: tuple[str, str]) -> list[str]:
        if lost := set(old) - set(new):
            raise Refusal(f"{sources[1]} lacks {what} that {sources[0]} has: {listed(lost)}")
        if (added := set(new) - set(old)) and not self.allow_new:
            raise Refusal(f"{sources[0]} lacks {what} that {sources[1]} has: {listed(added)}")
        return list(old)

    def chosen(self, names: Collection[str]) -> list[str]:
        return [name for name in names if self.names.search(name)]

    def shared_names(self, old: Collection[str], new: Collection[str], sources: tuple[str, str]) -> list[str]:
        if names := self.shared("benchmarks", self.chosen(old), self.chosen(new), sources):
            return names
        raise Refusal(f"no benchmark of {sources[0]} matches '{self.names.pattern}'")

    def counters_of(self, runs: list[Run], source: str) -> list[str]:
        first, *others = (run.counters(self.prefixes).keys() for run in runs)
        for keys in others:
            if keys != first:
                raise Refusal(f"{source}: only some runs of {runs[0].name} have {listed(keys ^ first)}")
        return list(first)

    def match(self, old: Results, new: Results) -> list[Match]:
        sources = (old.source, new.source)
        old_runs, new_runs = old.by_name(), new.by_name()
        matches = []
        for name in self.shared_names(old_runs, new_runs, sources):
            before, after = old_runs[name], new_runs[name]
            # Each release of Strobe may add counters.
            matcher = replace(self, allow_new=True) if before[0].version != after[0].version else self
            counters = matcher.shared(
                f"counters of {name}",
                self.counters_of(before, old.source),
                self.counters_of(after, new.source),
                sources,
            )
            if counters and len({run.iterations for run in before + after}) > 1:
                raise Refusal(f"the runs of {name} differ in their number of steps: register it with Iterations(n)")
            matches.append(Match(name, before, after, counters))
        return matches
