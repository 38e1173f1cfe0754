#include "core/instrument/cuda/builtins.h"
#include "core/instrument/cuda/rendezvous.h"

#include <fmt/format.h>

namespace lanescope::instrumenter::cuda {
namespace {

/// How the lanes' offers are combined. See LS_LANES_FOLD for the names.
struct LaneFold {
    std::string_view combined;
    /// What a lane offers that has ended. `lowest` and `highest` stand for the type's.
    std::string_view identity = "0";
};

const std::map<std::string, LaneFold>& laneFolds() {
    static const std::map<std::string, LaneFold> folds{{"ballot", {"a | b << lane"}},
                                                       {"match", {"a | (ulong)(b == own) << lane"}},
                                                       {"clash", {"a | (b != 0 && b != own)"}},
                                                       {"add", {"(ulong)a + b"}},
                                                       {"min", {"min(a, b)", "highest"}},
                                                       {"max", {"max(a, b)", "lowest"}},
                                                       {"and", {"a & b", "highest"}},
                                                       {"or", {"a | b"}},
                                                       {"xor", {"a ^ b"}}};
    return folds;
}

std::string identityOf(const LaneFold& fold, ScalarType type) {
    const Scalar extreme = fold.identity == "lowest" ? Scalar::lowest(type) : Scalar::highest(type);
    return fold.identity == "0" ? "0" : fmt::format("{:#x}UL", extreme.bits);
}

/// Defines the function that folds the offers of a mask's lanes, and gives the end of its name.
std::string defineFold(ProgramWriter& program, const std::string& operation, const DeviceType& type) {
    const LaneFold& fold = laneFolds().at(operation);
    program.define(fmt::format("LS_LANES_FOLD({0}_{1}, {1}, {2}, {3})", operation, type.name, fold.combined,
                               identityOf(fold, type.described.scalar)));
    return fmt::format("{}_{}", operation, type.name);
}

Value onWarps(FunctionWriter& writer, const std::string& operation, const std::vector<Value>& arguments,
              clang::QualType type) {
    if (!writer.program().hasWarps()) {
        throw Untraceable({}, "a warp function");
    }
    std::vector<std::string> codes;
    std::ranges::transform(arguments, std::back_inserter(codes), &Value::code);
    const bool folds = operation != "ballot" && laneFolds().contains(operation);
    const Value result{
        fmt::format("ls_warp_{}({})",
                    folds ? defineFold(writer.program(), operation, writer.program().deviceType(type)) : operation,
                    fmt::join(codes, ", ")),
        type};
    if (type->isVoidType()) {
        writer.flow().run(result.code);
    }
    return writer.settle(result);
}

void meet(FunctionWriter& writer, const LaneMeeting& meeting) {
    if (Rendezvous* rendezvous = writer.rendezvous()) {
        rendezvous->join(meeting);
    } else {
        writeMeeting(writer, meeting);
    }
}

/// The arguments are the mask, the offer, and for a shuffle the lane to read.
Value exchange(FunctionWriter& writer, const BuiltinCall& call, const std::string& operation,
               const std::vector<Value>& arguments, bool isOfActiveLanes) {
    const DeviceType type = writer.program().deviceType(call.type());
    const bool shuffles = operation == "shuffle";
    Site site{.kind = SiteKind::Collective,
              .type = type.described,
              .valueSources = arguments[1].sources,
              .scope = Scope::SubGroup,
              .exchange = shuffles ? Exchange::OneLane : Exchange::All,
              .masked = true};
    const Value asked = shuffles ? arguments[2] : Value();
    addAddressSources(site, asked);
    const SiteId id = writer.addSite(site, &call.expression);
    writer.noteAccess(id, asked, arguments[1]);
    // A lane that nobody reads may offer what was never set.
    for (const Source& source : arguments[1].sources) {
        const SiteId* load = std::get_if<SiteId>(&source);
        if (shuffles && load != nullptr && !writer.isSilent()) {
            writer.dependenceOf(*load).isLane = true;
        }
    }

    Value result{writer.temporary(type), call.type(), {id}};
    meet(writer, {operation, call.type(), std::to_string(id.value), arguments[0].code, arguments[1].code,
                  shuffles ? asked.code : "0", result.code, isOfActiveLanes});
    return result;
}

} // namespace

void writeExchange(FunctionWriter& writer, const LaneMeeting& meeting) {
    ProgramWriter& program = writer.program();
    const DeviceType type = program.deviceType(meeting.type);
    std::string answer = fmt::format("ls_pick_lane_{}(c, {})", type.name, meeting.lane);
    std::string idle = "0";
    if (meeting.operation == "shuffle") {
        program.define(fmt::format("LS_PICK_LANE({})", type.name));
    } else {
        answer = fmt::format("ls_fold_lanes_{}(c, {})", defineFold(program, meeting.operation, type), meeting.mask);
        idle = identityOf(laneFolds().at(meeting.operation), type.described.scalar);
    }
    program.result().exchangesValues = true;
    writer.flow().meet(fmt::format("{0} = ls_exchange({1}, (c->skip ? ({1}){2} : ({1}){3}), {4})", meeting.result,
                                   type.name, idle, meeting.offer, answer));
}

void writeMeeting(FunctionWriter& writer, const LaneMeeting& meeting) {
    if (meeting.operation == "barrier") {
        return writer.flow().meet(fmt::format("ls_lanes_barrier(c, {}, {})", meeting.site, meeting.mask));
    }
    writeExchange(writer, meeting);
    const DeviceType type = writer.program().deviceType(meeting.type);
    writer.program().noteHelper(type);
    writer.program().define(fmt::format("LS_LANES({})", type.storage));
    writer.flow().meet(fmt::format("ls_log_lanes_{}(c, {}, {:d}, {}, {}, {})", type.storage, meeting.site,
                                   meeting.operation == "shuffle", meeting.lane,
                                   writer.toStorage({meeting.result, meeting.type}),
                                   meeting.isOfActiveLanes ? meeting.result : meeting.mask));
}

std::optional<Value> lowerLanes(FunctionWriter& writer, const BuiltinCall& call) {
    constexpr std::string_view prefix = "lanes_";
    if (!call.name.starts_with(prefix)) {
        return std::nullopt;
    }
    const std::string operation = call.name.substr(prefix.size());
    writer.program().result().usesSubGroups = true;
    if (!writer.program().isGuarded()) {
        return onWarps(writer, operation, call.arguments, call.type());
    }
    std::vector<Value> arguments;
    arguments.reserve(call.arguments.size());
    for (const Value& argument : call.arguments) {
        arguments.push_back(writer.settle(argument));
    }
    if (operation == "active") {
        return exchange(writer, call, "ballot", {{"0xFFFFFFFFU", call.type()}, {"1", call.type()}}, true);
    }
    if (operation != "barrier") {
        return exchange(writer, call, operation, arguments, false);
    }
    const SiteId site = writer.addSite({.kind = SiteKind::Barrier,
                                        .scope = Scope::SubGroup,
                                        .order = MemoryOrder::AcquireRelease,
                                        .memoryScope = MemoryScope::SubGroup,
                                        .masked = true},
                                       &call.expression);
    meet(writer, {operation, call.type(), std::to_string(site.value), arguments[0].code});
    return Value{.type = call.type()};
}

} // namespace lanescope::instrumenter::cuda
