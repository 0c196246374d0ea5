"""Walks everything that the headers declare, and binds it or fails."""

import re
from collections import Counter
from dataclasses import replace

from . import rules
from .headers import Headers, Member, Record
from .model import (
    Api,
    Class,
    Function,
    Handle,
    Interface,
    Kind,
    Shape,
    StoredView,
    Struct,
    Type,
    Unbindable,
    Variable,
    View,
    inputs,
    snake_case,
    with_parts,
)
from .resolver import VOID, Resolver, Scope, template_name


def signature_of(member: Member, scope: str) -> str:
    """What the tables of rules.py are searched for."""
    name = "::".join(filter(None, [scope, member.name]))
    is_function = member.kind in ("function", "friend")
    return f"{name}({', '.join(each.name for each in member.parameters)})" if is_function else name


def is_special(member: Member, class_name: str) -> bool:
    """A destructor, a copy or a move."""
    takes_own = any(re.search(rf"\b{class_name}&", each.type) for each in member.parameters)
    return member.name.startswith("~") or member.is_deleted or (member.name == class_name and takes_own)


class Collector:
    def __init__(self, headers: Headers):
        self.headers = headers
        self.left_out = rules.Table(rules.LEFT_OUT)
        self.not_on_web = rules.Table(rules.NOT_ON_WEB)
        # Patterns take "[*]" for a star.
        self.c_names = rules.Table(
            {key.replace("operator*", "operator[*]"): name for key, name in rules.C_NAMES.items()}
        )
        self.resolver = Resolver(headers, self.not_on_web)
        self.types: list[Type] = []
        self.functions: list[Function] = []

    def collect(self) -> Api:
        records = sorted(self.headers.records.values(), key=lambda each: (each.name != "World", each.header, each.line))
        for dimension in (2, 3):
            for record in records:
                self.add_record(record, dimension)
            pulley = self.resolver.resolve("PulleyJoint", Scope(dimension=dimension))
            self.add_members(self.headers.records["PulleyView"], pulley, (("Axis", "JointAxis<D>"),))
        for member in self.headers.members:
            self.add_member(member, Scope(member.scope), None)
        for function in self.functions:
            # A view that is no template has the dimension of the world that gives it, which is known only now.
            function.dimension = function.dimension or (function.owner.dimension if function.owner else 0)
        self.drop_repeats()
        self.add_lifetimes()
        self.check()
        docs = {stem: self.headers.docs.get(stem, "") for stem in self.headers.order}
        types = with_parts([*self.types, *(each for function in self.functions for each in function.types())])
        return Api(docs, types, self.functions, self.resolver.resolve("Error", Scope()))

    def add_record(self, record: Record, dimension: int) -> None:
        name = template_name(record.name)
        if self.left_out.find(name) or f"{record.name}<{dimension}>" in self.headers.records:
            return
        try:
            owner = self.resolver.resolve_bare(name, Scope(dimension=dimension))
        except Unbindable as fault:
            raise Unbindable(f"{name}: {fault}") from None
        if owner in self.types or (name != record.name and record.name != owner.cpp):
            return
        if isinstance(owner, Struct) and not owner.fields:
            raise Unbindable(f"{name} has no fields")
        self.types.append(owner)
        first = len(self.functions)
        if not isinstance(owner, Interface):
            self.add_members(record, owner)
        has_maker = any(each.name == name.split("::")[-1] or each.is_static for each in record.members)
        if isinstance(owner, Class) and not has_maker and not record.has_private_constructor:
            self.add_implicit("constructor", "create", owner, [], self.resolver.handle(owner, owner.cpp), "Empty.")
        if isinstance(owner, Interface) and name != "DebugDraw":
            self.add_implicit(
                "constructor",
                "create",
                owner.base,
                [Variable("callbacks", owner)],
                self.resolver.handle(owner.base, owner.base.cpp),
                "The callbacks are copied.",
            )
        if self.not_on_web.find(name):
            for function in self.functions[first:]:
                function.on_web = False

    def add_members(self, record: Record, owner: Type, arguments: tuple[tuple[str, str], ...] = ()) -> None:
        for member, dimension in self.resolver.members_of(record, owner.dimension):
            is_own = member.scope == record.name or not member.name.endswith(member.scope)
            if is_own and not is_special(member, template_name(record.name).split("::")[-1]):
                self.add_member(member, Scope(template_name(member.scope), dimension, arguments), owner)

    def add_member(self, member: Member, scope: Scope, owner: Type | None) -> None:
        signature = signature_of(member, template_name(owner.cpp) if owner else scope.name)
        if self.left_out.find(signature) or member.kind == "typedef":
            return
        if member.kind == "enum":
            self.types.append(self.resolver.resolve(member.name, scope))
        elif member.kind != "variable" or member.is_static or not owner:
            try:
                for instance in self.instances(member, scope):
                    self.add_function(member, instance, owner, signature)
            except Unbindable as fault:
                raise Unbindable(f"{signature}: {fault}") from None

    def instances(self, member: Member, scope: Scope) -> list[Scope]:
        """A scope for each way in which the member is instantiated."""
        if member.template == ["D"]:
            return [replace(scope, dimension=dimension) for dimension in (2, 3)]
        if member.template == ["Stats"]:
            return [replace(scope, arguments=(("Stats", "StepStats"),))]
        if member.template == ["Def"]:
            defs = (record for record in self.headers.records.values() if record.name.endswith("JointDef"))
            return [
                replace(scope, arguments=(("Def", record.name),))
                for record in defs
                if record.is_template or scope.dimension == 3
            ]
        only = re.search(r"== ?(\d)", member.requires)
        return [scope] if not only or int(only[1]) == scope.dimension else []

    def add_function(self, member: Member, scope: Scope, owner: Type | None, signature: str) -> None:
        parameters = [self.resolver.variable(each, scope) for each in member.parameters]
        kind: Kind = (
            "constant" if member.kind == "variable" else "static" if member.is_static or not owner else "method"
        )
        if isinstance(owner, Class) and not member.type:
            kind, result = "constructor", self.resolver.resolve(owner.cpp, scope)
        else:
            result = self.resolver.resolve(member.type, scope)
        if isinstance(result, View) and owner:
            kind = "accessor"
            self.route(result, owner, member.name, parameters)
        own_dimension = owner.dimension if owner else 0
        dimension = own_dimension or next((each.type.dimension for each in parameters if each.type.dimension), 0)
        word = self.c_word(member, signature, scope, parameters, kind)
        suffix = str(dimension) * (dimension != own_dimension and not self.c_names.find(signature))
        if owner and kind in ("method", "accessor"):
            parameters.insert(0, self.receiver(owner, member))
        self.functions.append(
            Function(
                kind=kind,
                owner=owner,
                name=member.name if owner else signature.partition("(")[0],
                plain_name=word if member.name.startswith("operator") else member.name,
                c="_".join(["strobe", *([snake_case(owner.name)] if owner else []), word.format(d=dimension) + suffix]),
                parameters=parameters,
                result=result,
                doc=member.doc,
                header=owner.header if owner else member.header,
                dimension=dimension,
                on_web=not self.not_on_web.find(signature),
            )
        )

    def c_word(self, member: Member, signature: str, scope: Scope, parameters: list[Variable], kind: Kind) -> str:
        first = parameters[0].type if parameters else VOID
        if word := self.c_names.find(signature) or rules.C_NAMES_BY_TYPE.get((signature, template_name(first.cpp))):
            return word.replace("{joint}", snake_case(first.name.rstrip("23").removesuffix("Def")))
        record = self.headers.records.get(scope.name)
        firsts = (
            {each.parameters[0].type for each in record.members if each.name == member.name and each.parameters}
            if record
            else set()
        )
        if isinstance(first, Struct) and first.is_id and len(firsts) > 1:
            return f"{member.name}_{snake_case(first.name.removesuffix('Id'))}"
        return "create" if kind == "constructor" else "gltf_" * (member.scope == "gltf") + member.name

    def route(self, view: View, owner: Type, accessor: str, parameters: list[Variable]) -> None:
        if isinstance(owner, View):
            view.world, view.id, view.path, view.dimension = (
                owner.world,
                owner.id,
                [*owner.path, accessor],
                owner.dimension,
            )
        elif isinstance(owner, Class):
            view.world, view.id, view.path = owner, parameters[0].type, [accessor]

    def receiver(self, owner: Type, member: Member) -> Variable:
        name = snake_case(owner.name.rstrip("23"))
        if isinstance(owner, Class):
            return Variable(name, self.resolver.handle(owner, f"{'const ' * member.is_const}{owner.cpp}&"))
        # All the members of a view are const. Those that only read are in its twin too.
        twin = self.headers.records.get(f"Const{template_name(owner.cpp)}")
        reads = [each.name for each, _ in self.resolver.members_of(twin, 0)] if twin else []
        is_view = isinstance(owner, (View, StoredView))
        return Variable(
            "self" if not is_view else name,
            owner,
            is_mutable=is_view and (member.name not in reads or member.type.startswith("JointAxis")),
        )

    def drop_repeats(self) -> None:
        """Of two constructors, `X()` and `X(def)`, and of a member and its const twin, one does for both."""
        kept: dict[str, Function] = {}
        for function in self.functions:
            other = kept.setdefault(function.c, function)
            if other is function:
                continue
            if function.kind == "constructor" and not other.parameters and len(function.parameters) == 1:
                function.parameters[0].default = "{}"
                kept[function.c] = function
            elif [each.type.c for each in other.parameters[1:]] != [
                each.type.c for each in function.parameters[1:]
            ] or function.kind not in ("method", "accessor"):
                raise Unbindable(f"two overloads would both be {function.c}: name the new one in C_NAMES")
        self.functions = list(kept.values())

    def add_implicit(
        self,
        kind: Kind,
        word: str,
        owner: Type,
        parameters: list[Variable],
        result: Type,
        doc: str,
        on_web: bool = True,
    ) -> None:
        self.functions.append(
            Function(
                kind=kind,
                owner=owner,
                name=word,
                plain_name=word,
                c=f"strobe_{snake_case(owner.name)}_{word}",
                parameters=parameters,
                result=result,
                doc=doc,
                header=owner.header,
                dimension=owner.dimension,
                on_web=on_web,
            )
        )

    def add_lifetimes(self) -> None:
        """The functions that C++ needs no names for."""
        given = inputs(self.functions)
        on_web = with_parts(
            each
            for function in self.functions
            if function.on_web
            for each in [*function.types(), function.owner or VOID]
            if function.kind in ("constructor", "static")
        )
        everything = with_parts(each for function in self.functions for each in function.types())
        shapes = {part.name for each in everything if isinstance(each, Shape) for part in each.parts()}
        for target in dict.fromkeys(each.target for each in everything if isinstance(each, Handle) and each.is_owned):
            name = snake_case(target.name.rstrip("23"))
            if target.name in shapes or template_name(target.cpp) in rules.COPYABLE:
                source = Variable(name, self.resolver.handle(target, f"const {target.cpp}&"))
                self.add_implicit(
                    "copy",
                    "copy",
                    target,
                    [source],
                    self.resolver.handle(target, target.cpp),
                    "A copy, which outlasts its source.",
                )
            self.add_implicit(
                "destructor",
                "destroy",
                target,
                [Variable(name, self.resolver.handle(target, f"{target.cpp}*"))],
                VOID,
                "Does nothing with null.",
                on_web=target in on_web and not self.not_on_web.find(target.cpp.removeprefix("strobe::")),
            )
        for each in self.types:
            if isinstance(each, Struct) and each in given:
                self.add_implicit("default", "default", each, [], each, "Has the default of each field.", on_web=False)

    def check(self) -> None:
        for name, count in Counter(function.c for function in self.functions).items():
            if count > 1:
                raise Unbindable(f"two functions would both be {name}: name the new one in C_NAMES")
        for name, twin in self.headers.records.items():
            if name.startswith("Const") and (view := self.headers.records.get(name.removeprefix("Const"))):
                own = {member.name for member, _ in self.resolver.members_of(view, 0)}
                if missing := [member.name for member in twin.members if member.name not in own]:
                    raise Unbindable(f"{name}::{missing[0]} is not in {view.name} too")
        if unused := sorted(self.left_out.unused | self.not_on_web.unused | self.c_names.unused):
            raise Unbindable(f"these patterns of rules.py match nothing: {', '.join(unused)}")
