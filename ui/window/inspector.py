"""The Inspect tab: why the engine did what it did in one step."""

from collections.abc import Iterator
from functools import partial

from ...runtime.trace import Trace
from ...runtime.trace.model import PromptTrace, SectionTrace
from .desk import Desk
from .fonts import Rgb
from .kit import Kit
from .sheet import Sheet, apart, flow, row

_KINDS = {"greeting": "Greeting", "turn": "Reply", "action": "Action", "other": "Change"}


class Inspector:
    def __init__(self, kit: Kit, desk: Desk, width: int) -> None:
        self._kit, self._desk, self._width = kit, desk, width

    def sheet(self) -> Sheet:
        kit, desk, width = self._kit, self._desk, self._width
        sheet, trace = Sheet(width).add(self._stepper()), desk.trace
        if trace is None or trace.step != desk.inspected.id:
            return sheet.add(self._note("Tracing…"), 12)
        pages = {
            "Prompt": self._prompt,
            "Entries": self._entries,
            "Directives": self._directives,
            "Rules": self._rules,
        }
        tabs = [kit.tool(p, partial(desk.turn_to, p), on=p == desk.page) for p in pages]
        if desk.page in ("Entries", "Rules"):
            find = f"Find: {desk.find}" if desk.find else "Find…"
            tabs.append(kit.tool(find, desk.ask_find, name="Find"))
        sheet.add(flow(tabs, width, 2), 10).add(kit.rule(width), 8)
        if not trace.exact:
            told = "Playing this step again gave something else, so this may differ from what ran."
            sheet.add(kit.text(told, kit.quiet._replace(color=kit.colors.warning), width), 10)
        for part in pages[desk.page](trace):
            sheet.add(part, 10)
        return sheet

    def _stepper(self) -> Sheet:
        kit, desk, step = self._kit, self._desk, self._desk.inspected
        steps = desk.reading.steps
        at = steps.index(step)
        before, after = steps[max(at - 1, 0)], steps[min(at + 1, len(steps) - 1)]
        arrows = [
            kit.arrow(
                "left", partial(desk.inspect, before.id), "Previous step", before is not step
            ),
            kit.arrow("right", partial(desk.inspect, after.id), "Next step", after is not step),
        ]
        title = kit.heading(f"Step {step.depth} · {_KINDS[step.kind]}", self._width - 80)
        words = kit.label(step.said or step.text, kit.value, self._width)
        return apart(title, row(arrows, 0), self._width).add(words)

    def _prompt(self, trace: Trace) -> Iterator[Sheet]:
        if trace.prompt is None:
            yield self._note("No prompt was sent for this step.")
            return
        yield self._totals(trace.prompt)
        for number, section in enumerate(trace.prompt.sections):
            yield self._section(f"{trace.step} {number}", section)

    def _totals(self, prompt: PromptTrace) -> Sheet:
        share = prompt.reused_tokens / (prompt.tokens or 1)
        told = f"About {prompt.tokens:,} tokens of {prompt.room:,}, sent to {prompt.model}. "
        if prompt.reused_tokens:
            told += f"The first {prompt.reused_tokens:,} ({share:.0%}, in green) are reused."
        else:
            told += "None are reused from a prompt before."
        if (usage := prompt.usage) and not usage.estimated:
            cached = "" if usage.cached_tokens is None else f", {usage.cached_tokens:,} cached"
            told += f" The server counted {usage.prompt_tokens:,}{cached}."
        meter = self._kit.meter(share, self._kit.colors.success, self._width)
        return Sheet(self._width).add(self._note(told)).add(meter, 6)

    def _section(self, key: str, section: SectionTrace) -> Sheet:
        kit, width, unfolded = self._kit, self._width - 28, key in self._desk.unfolded
        reused = kit.code._replace(color=kit.colors.success)
        tokens = kit.label(f"{section.role} · {section.tokens:,} tokens", kit.quiet, width)
        title = row(
            [kit.icon("down" if unfolded else "right"), kit.heading(section.kind, width)], 4
        )
        head = apart(title, tokens, width)
        if not unfolded:
            style = reused if section.reused else kit.code._replace(color=kit.colors.soft)
            head.add(kit.label(section.text, style, width), 2)
        head.clickable(f"Section {section.kind}", partial(self._desk.unfold, key))
        body = Sheet(width).add(head)
        if unfolded:
            text, cut = section.text, section.reused
            body.add(kit.text(", ".join(section.entries), kit.quiet, width), 4)
            body.add(kit.rich([(text[:cut], reused), (text[cut:], kit.code)], width), 6)
        return kit.card(body, self._width)

    def _entries(self, trace: Trace) -> Iterator[Sheet]:
        for entry in trace.entries:
            yield self._verdict(entry.name or entry.id, entry.why, entry.sent)
        yield self._rest("entries", len(trace.entries), trace.more_entries)

    def _directives(self, trace: Trace) -> Iterator[Sheet]:
        kit, danger = self._kit, self._kit.colors.danger
        for directive in trace.directives:
            yield self._verdict(directive.source, directive.why, directive.applied, danger)
        yield self._rest("directives", len(trace.directives), 0)
        if trace.raw:
            yield kit.heading("The reply as it came", self._width)
            yield kit.card(kit.text(trace.raw, kit.code, self._width - 28), self._width)

    def _rules(self, trace: Trace) -> Iterator[Sheet]:
        for refusal in trace.refused:
            why = f"Refused: {refusal.reason}"
            yield self._verdict(refusal.source, why, False, self._kit.colors.danger)
        for rule in trace.rules:
            why = "\n".join([rule.why, *(f"`{change}`" for change in rule.changes)])
            yield self._verdict(rule.name or rule.id, why, rule.ran is not None)
        yield self._rest("rules", len(trace.rules), trace.more_rules)

    def _verdict(self, name: str, why: str, happened: bool, alarm: Rgb | None = None) -> Sheet:
        kit, width = self._kit, self._width - 24
        color = kit.colors.success if happened else alarm
        icon = kit.icon("yes" if happened else "close" if alarm else "no", color)
        body = Sheet(width).add(kit.text(name, kit.plain._replace(bold=happened), width))
        body.add(kit.reason(why, kit.quiet, width))
        return Sheet(self._width).put(icon, 0, 3).put(body, 24, 0)

    def _rest(self, what: str, listed: int, more: int) -> Sheet:
        if more:
            return self._note(f"And {more:,} more. Find one by its name.")
        return self._note("" if listed else f"There are no {what} to show for this step.")

    def _note(self, text: str) -> Sheet:
        return self._kit.text(text, self._kit.quiet, self._width)
