#include "core/instrument/opencl_c/builtins.h"
#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

/// The meaning of a collective function's name.
struct Collective {
    Scope scope = Scope::SubGroup;
    Exchange exchange = Exchange::All;
    /// What follows the scope and the kind of exchange: "add", "any", "shuffle_up".
    std::string operation;

    [[nodiscard]] const char* width() const { return scope == Scope::SubGroup ? "c->subGroupWidth" : "c->groupSize"; }
    [[nodiscard]] bool isVote() const { return operation == "any" || operation == "all"; }
};

std::optional<Collective> collectiveOf(const BuiltinCall& call) {
    llvm::StringRef name = call.name;
    const bool isIntel = name.consume_front("intel_");
    Collective collective;
    if (name.consume_front("work_group_")) {
        collective.scope = Scope::WorkGroup;
    } else if (!name.consume_front("sub_group_")) {
        return std::nullopt;
    }

    if (name.consume_front("scan_inclusive_")) {
        collective.exchange = Exchange::UpToOwn;
    } else if (name.consume_front("scan_exclusive_")) {
        collective.exchange = Exchange::BeforeOwn;
    } else if (!name.consume_front("reduce_") && name != "any" && name != "all") {
        collective.exchange = Exchange::OneLane;
    }
    collective.operation = name.str();

    static const std::set<std::string> known{"add",       "min",     "max",         "any",        "all",
                                             "broadcast", "shuffle", "shuffle_xor", "shuffle_up", "shuffle_down"};
    // Intel's relative shuffles draw on two values.
    const bool served = known.contains(collective.operation) && !(isIntel && call.arguments.size() > 2);
    return served ? std::optional(collective) : std::nullopt;
}

std::string identityOf(const std::string& operation, const DeviceType& type) {
    const bool isMinimum = operation == "min";
    if (!isMinimum && operation != "max") {
        return operation == "all" ? "1" : "0";
    }
    const ScalarType scalar = type.described.scalar;
    if (isFloating(scalar)) {
        return isMinimum ? "INFINITY" : "-INFINITY";
    }
    return fmt::format("{:#x}UL", (isMinimum ? Scalar::highest(scalar) : Scalar::lowest(scalar)).bits);
}

std::string combinationOf(const Collective& collective, const DeviceType& type) {
    const bool floating = isFloating(type.described.scalar);
    if (collective.isVote()) {
        return collective.operation == "any" ? "a | b" : "a & b";
    }
    if (collective.operation == "add") {
        return floating ? "a + b" : "(ulong)a + b";
    }
    return fmt::format("{}{}(a, b)", floating ? "f" : "", collective.operation);
}

/// The lane that a broadcast or shuffle reads from, which need not exist.
std::string laneAskedFor(const Collective& collective, const std::vector<Value>& arguments) {
    static const std::map<std::string, char> relative{{"shuffle_xor", '^'}, {"shuffle_up", '-'}, {"shuffle_down", '+'}};
    const auto narrowed = [](const std::string& code) {
        return fmt::format("min((ulong)({}), (ulong)LS_NO_LANE)", code);
    };
    if (const auto symbol = relative.find(collective.operation); symbol != relative.end()) {
        return narrowed(fmt::format("(ulong)ls_get_sub_group_local_id(c) {} {}", symbol->second, arguments[1].code));
    }
    std::string lane = narrowed(arguments.back().code);
    for (std::size_t dimension = arguments.size() - 2; dimension-- > 0;) {
        lane =
            narrowed(fmt::format("{2} < ls_get_local_size(c, {1}) ? {0} * ls_get_local_size(c, {1}) + {2} : LS_NO_LANE",
                                 lane, dimension, arguments[dimension + 1].code));
    }
    return lane;
}

/// The device's own function. It is never asked for a lane that does not exist, which could crash it.
std::string nativeAnswer(const BuiltinCall& call, const Collective& collective, const std::string& offer,
                         const std::string& lane) {
    if (collective.exchange != Exchange::OneLane) {
        return fmt::format("{}({})", call.name, offer);
    }
    static const std::map<std::string, std::string> distances{
        {"shuffle_xor", "{0} ^ {1}"}, {"shuffle_up", "{1} - {0}"}, {"shuffle_down", "{0} - {1}"}};
    const auto distance = distances.find(collective.operation);
    const std::string_view own = "get_sub_group_local_id()";
    const std::string existing =
        fmt::format("({0} < get_sub_group_size() ? {0} : {1})", lane, collective.operation == "broadcast" ? "0" : own);
    return fmt::format("{}({}, {})", call.name, offer,
                       distance == distances.end() ? existing
                                                   : fmt::format(fmt::runtime(distance->second), existing, own));
}

/// The runtime's statement that works out every lane's answer from the offers.
std::string emulatedAnswer(ProgramWriter& program, const Collective& collective, const DeviceType& type,
                           const std::string& lane) {
    program.result().exchangesValues = true;
    if (collective.exchange == Exchange::OneLane) {
        program.define(fmt::format("LS_PICK({})", type.name));
        return fmt::format("ls_pick_{}(c, {}, {})", type.name, collective.width(), lane);
    }
    program.define(fmt::format("LS_FOLD({0}_{1}, {1}, {2}, {3})", collective.operation, type.name,
                               combinationOf(collective, type), identityOf(collective.operation, type)));
    return fmt::format("ls_fold_{}_{}(c, {}, {})", collective.operation, type.name, collective.width(),
                       static_cast<int>(collective.exchange));
}

} // namespace

std::optional<Value> lowerCollective(FunctionWriter& writer, const BuiltinCall& call) {
    const auto collective = collectiveOf(call);
    if (!collective) {
        return std::nullopt;
    }
    ProgramWriter& program = writer.program();
    const DeviceType type = program.deviceType(call.type());
    if (call.type()->isVectorType()) {
        throw Untraceable(call.expression.getExprLoc(), fmt::format("{} of a vector", call.name));
    }
    if (!program.isGuarded()) {
        throw Untraceable(call.expression.getExprLoc(), "a vote of the whole block");
    }
    if (collective->scope == Scope::SubGroup) {
        program.result().usesSubGroups = true;
    } else {
        program.result().emulation.workGroupFunctions = !program.parsed().dialect().native;
    }

    std::vector<Value> arguments = call.arguments;
    if (collective->isVote()) {
        arguments[0].code = fmt::format("({} != 0)", arguments[0].code);
    }
    for (Value& argument : arguments) {
        argument = writer.settle(argument);
    }
    const std::string lane =
        collective->exchange != Exchange::OneLane
            ? "0"
            : writer.settle({laneAskedFor(*collective, arguments), writer.context().UnsignedIntTy}).code;

    // Idle work-items take part too, with a value that changes nothing.
    std::string offer = fmt::format("(c->skip ? ({0}){1} : ({0}){2})", type.name,
                                    identityOf(collective->operation, type), arguments[0].code);
    std::string answer;
    if (collective->scope == Scope::SubGroup && program.nativeSubGroups()) {
        answer = fmt::format("({}){}", type.name, nativeAnswer(call, *collective, offer, lane));
    } else {
        answer =
            fmt::format("ls_exchange({}, {}, {})", type.name, offer, emulatedAnswer(program, *collective, type, lane));
    }

    Site site{.kind = SiteKind::Collective,
              .type = type.described,
              .operation = call.name,
              .valueSources = arguments[0].sources,
              .scope = collective->scope,
              .exchange = collective->exchange};
    Value asked;
    for (std::size_t index = 1; index < arguments.size(); ++index) {
        asked.drawOn(arguments[index]);
    }
    addAddressSources(site, asked);
    const SiteId id = writer.addSite(site, &call.expression);
    writer.noteAccess(id, asked, arguments[0]);
    Value result{writer.temporary(type), call.type(), {id}};
    if (collective->operation == "broadcast") {
        writer.flow().run(
            fmt::format("if ({} >= {}) ls_report_fault(c)", lane,
                        collective->scope == Scope::SubGroup ? "ls_get_sub_group_size(c)" : "c->groupSize"));
    }
    program.noteHelper(type);
    program.define(fmt::format("LS_COLLECTIVE({})", type.storage));
    writer.flow().meet(fmt::format("{} = {}", result.code, writer.rounded(answer, call.type())));
    writer.flow().meet(fmt::format("ls_log_collective_{}(c, {}, {:d}, {}, {})", type.storage, id.value,
                                   collective->exchange == Exchange::OneLane, lane, writer.toStorage(result)));
    return result;
}

} // namespace lanescope::instrumenter
