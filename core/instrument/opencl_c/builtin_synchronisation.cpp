#include "core/instrument/opencl_c/memory_order.h"
#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

void lowerBarrier(FunctionWriter& writer, const BuiltinCall& call, Scope scope) {
    if (scope == Scope::SubGroup) {
        writer.program().result().usesSubGroups = true;
    }
    clang::Expr::EvalResult known;
    const bool isKnown = call.expression.getArg(0)->EvaluateAsInt(known, writer.context());
    const std::string flags =
        isKnown ? std::to_string(known.Val.getInt().getZExtValue()) : writer.settle(call.arguments[0]).code;
    if (!isKnown && writer.program().isGuarded()) {
        // Only a log shows whether all work-items give the same.
        writer.flow().run("if (LS_LEVEL == LS_LEVEL_SCREEN) ls_report_fault(c)");
    }
    const MemoryScope own = scope == Scope::SubGroup ? MemoryScope::SubGroup : MemoryScope::WorkGroup;
    const MemoryScope reach = scopeIn(writer, call, 1, own);
    const SiteId site = writer.addSite(
        {.kind = SiteKind::Barrier, .scope = scope, .order = MemoryOrder::AcquireRelease, .memoryScope = reach},
        &call.expression);
    if (reach == MemoryScope::Device) {
        writeFence(writer, reach);
    }
    if (scope == Scope::SubGroup) {
        writer.flow().meet(fmt::format("ls_sub_group_barrier(c, {}, {})", site.value, flags));
    } else {
        writer.flow().barrier(site, flags);
    }
    if (reach == MemoryScope::Device) {
        writeFence(writer, reach);
    }
}

/// The fences of OpenCL 1.2 have their order in their names, and the scope of a work-group.
void lowerFence(FunctionWriter& writer, const BuiltinCall& call) {
    const MemoryOrder named = call.name == "read_mem_fence"    ? MemoryOrder::Acquire
                              : call.name == "write_mem_fence" ? MemoryOrder::Release
                                                               : MemoryOrder::AcquireRelease;
    const Site fence{.kind = SiteKind::Fence,
                     .operation = call.name,
                     .order = orderIn(writer, call, 1, named),
                     .memoryScope = scopeIn(writer, call, 2, MemoryScope::WorkGroup)};
    const SiteId site = writer.addSite(fence, &call.expression);
    writer.flow().run(fmt::format("ls_log_fence(c, {}, {})", site.value, call.arguments[0].code));
    if (fence.order != MemoryOrder::Relaxed) {
        writeFence(writer, fence.memoryScope);
    }
}

/// Writes `for (counter = first; counter < end; counter += step) body`.
void countedLoop(FunctionWriter& writer, const std::array<std::string, 3>& firstEndStep,
                 const std::function<void(const Value& counter)>& body) {
    const auto& [first, end, step] = firstEndStep;
    const Value counter = writer.settle({first, writer.context().UnsignedLongTy});
    const Label top = writer.program().newLabel();
    const Label done = writer.program().newLabel();
    writer.flow().place(top);
    writer.flow().jump(done, fmt::format("{} >= {}", counter.code, end));
    body(counter);
    writer.flow().run(fmt::format("{} += {}", counter.code, step));
    writer.repeat(top, std::nullopt);
    writer.flow().place(done);
}

/// The work-items share the elements out and copy them at once, which is one of the things a device may do.
Value lowerCopy(FunctionWriter& writer, const BuiltinCall& call) {
    std::vector<Value> arguments;
    std::string hash = "0UL";
    for (const Value& argument : call.arguments) {
        arguments.push_back(writer.settle(argument));
        hash = fmt::format("({} * 1000003 + {})", hash, arguments.back().code);
    }
    const SiteId start = writer.addSite({.kind = SiteKind::CopyStart, .operation = call.name}, &call.expression);
    writer.noteAccess(start, arguments.back());
    Value event{writer.temporary(writer.program().deviceType(call.type())), call.type()};
    event.dependOn(start);
    writer.flow().meet(
        fmt::format("{} = ls_start_copy(c, {}, {}, {})", event.code, start.value, hash, arguments.back().code));

    const clang::QualType elementType = bareType(arguments[0].type->getPointeeType());
    const DeviceType element = writer.program().deviceType(elementType);
    const auto addressIn = [&](unsigned argument, const Value& counter) {
        const bool strided =
            arguments.size() == 5 && spaceOf(arguments[argument].type->getPointeeType()) == Space::Global;
        const Value index{strided ? fmt::format("({} * {})", counter.code, arguments[3].code) : counter.code,
                          counter.type};
        return writer.advance(arguments[argument], index, element.described.bytes);
    };
    countedLoop(writer, {"c->item", arguments[2].code, "c->groupSize"}, [&](const Value& counter) {
        const auto [copied, site] = writer.load(addressIn(1, counter), element, {.asynchronous = true}, call.target(1));
        writer.store(addressIn(0, counter), element, {copied, elementType, {site}}, {.asynchronous = true},
                     call.target(0));
    });
    return event;
}

void lowerWait(FunctionWriter& writer, const BuiltinCall& call) {
    const Value count = writer.settle(writer.convert(call.arguments[0], writer.context().UnsignedLongTy));
    const Value list = writer.settle(call.arguments[1]);
    Value events = writer.settle({"0", count.type});
    const Value allReal = writer.settle({"1", count.type});
    const Label end = writer.program().newLabel();
    writer.flow().jump(end, count.code + " == 0");
    countedLoop(writer, {"0", count.code, "1"}, [&](const Value& counter) {
        const Value address = writer.advance(list, counter, sizeof(std::uint64_t));
        const Value event = readPlace(writer, pointee(address, call.target(1)));
        writer.flow().run(fmt::format("{0} |= {2}, {1} &= {2} != 0", events.code, allReal.code, event.code));
        events.drawOn(event);
    });
    // A list that holds the null event is logged as having no events at all.
    const SiteId site = writer.addSite({.kind = SiteKind::CopyWait}, &call.expression);
    writer.noteAccess(site, events);
    writer.flow().meet(fmt::format("ls_wait_for_copies(c, {}, {} * {})", site.value, events.code, allReal.code));
    writer.flow().place(end);
}

} // namespace

std::optional<Value> lowerSynchronisation(FunctionWriter& writer, const BuiltinCall& call) {
    if (call.name.starts_with("async_work_group_")) {
        return lowerCopy(writer, call);
    }
    if (call.name == "barrier" || call.name == "work_group_barrier") {
        lowerBarrier(writer, call, Scope::WorkGroup);
    } else if (call.name == "sub_group_barrier") {
        lowerBarrier(writer, call, Scope::SubGroup);
    } else if (call.name.ends_with("mem_fence") || call.name == "atomic_work_item_fence") {
        lowerFence(writer, call);
    } else if (call.name == "wait_group_events") {
        lowerWait(writer, call);
    } else {
        return std::nullopt;
    }
    return Value{.type = call.type()};
}

} // namespace lanescope::instrumenter
