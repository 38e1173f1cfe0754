#include "core/instrument/opencl_c/memory_order.h"
#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

/// An atomic in terms of OpenCL 1.2's. See LS_ATOMIC for the names in `call` and `after`.
struct AtomicForm {
    AtomicOperation operation;
    /// Empty if there is none, and `after` has to be swapped in.
    std::string_view call;
    std::string_view after;
    unsigned operands = 1;
    /// For arithmetic that floats have too: the new value, from the old one and the operand.
    std::string_view onFloats = {};
};

const std::map<std::string, AtomicForm>& atomicForms() {
    using Does = AtomicOperation;
    static const std::map<std::string, AtomicForm> forms{
        {"add", {Does::Add, "add(p, x)", "(ulong)found + x", 1, "{} + {}"}},
        {"sub", {Does::Subtract, "sub(p, x)", "(ulong)found - x", 1, "{} - {}"}},
        {"inc", {Does::Add, "inc(p)", "(ulong)found + 1", 0}},
        {"dec", {Does::Subtract, "dec(p)", "(ulong)found - 1", 0}},
        {"min", {Does::Min, "min(p, x)", "min(found, x)", 1, "fmin({}, {})"}},
        {"max", {Does::Max, "max(p, x)", "max(found, x)", 1, "fmax({}, {})"}},
        {"and", {Does::And, "and(p, x)", "found & x"}},
        {"or", {Does::Or, "or(p, x)", "found | x"}},
        {"xor", {Does::Xor, "xor(p, x)", "found ^ x"}},
        {"xchg", {Does::Exchange, "xchg(p, x)", "x"}},
        {"exchange", {Does::Exchange, "xchg(p, x)", "x"}},
        {"store", {Does::Store, "xchg(p, x)", "x"}},
        {"load", {Does::Load, "add(p, 0)", "found", 0}},
        {"cmpxchg", {Does::CompareExchange, "cmpxchg(p, x, y)", "found == x ? y : found", 2}},
        {"inc_within", {Does::Add, "", "found >= x ? 0 : found + 1"}},
        {"dec_within", {Does::Subtract, "", "found == 0 || found > x ? x : found - 1"}},
        {"flag_test_and_set", {Does::Exchange, "xchg(p, 1)", "1", 0}},
        {"flag_clear", {Does::Store, "xchg(p, 0)", "0", 0}},
    };
    return forms;
}

/// "add" for atomic_add, atom_add and atomic_fetch_add_explicit.
std::string operationOf(llvm::StringRef name) {
    if (!name.consume_front("atomic_") && !name.consume_front("atom_")) {
        return {};
    }
    name.consume_front("fetch_");
    name.consume_back("_explicit");
    return name.str();
}

/// OpenCL 1.2's atomics are relaxed, and OpenCL 2's are sequentially consistent unless they say otherwise. The former
/// are promised only the scope of a work-group, but every device gives them its own, and every histogram relies on it.
void setOrdering(const FunctionWriter& writer, const BuiltinCall& call, unsigned argument, Site& site) {
    if (!call.arguments[0].type->getPointeeType()->isAtomicType() && argument >= call.arguments.size()) {
        return;
    }
    site.order = orderIn(writer, call, argument++, MemoryOrder::Sequential);
    if (site.atomic == AtomicOperation::CompareExchange) {
        site.failureOrder = orderIn(writer, call, argument++, MemoryOrder::Sequential);
    }
    site.memoryScope = scopeIn(writer, call, argument, MemoryScope::Device);
}

/// Defines the function that applies an atomic to a cell, held as `bits`, and gives its name.
std::string defineAtomic(ProgramWriter& program, const std::string& operation, const DeviceType& cell,
                         const DeviceType& bits) {
    const AtomicForm& form = atomicForms().at(operation);
    const std::string_view family = cell.described.bytes == 8 ? "atom" : "atomic";
    std::string after = fmt::format("({})({})", bits.storage, form.after);
    std::string apply = fmt::format("found = {}_{}", family, form.call);
    const bool isOnFloats = isFloating(cell.described.scalar) && !form.onFloats.empty();
    if (isOnFloats) {
        const auto asFloat = [&](std::string_view name) { return fmt::format("as_{}({})", cell.storage, name); };
        after = fmt::format("as_{}({})", bits.storage,
                            fmt::format(fmt::runtime(form.onFloats), asFloat("found"), asFloat("x")));
    }
    if (isOnFloats && program.hasWarps()) {
        apply = fmt::format("found = ls_warp_add_{}(p, x)", cell.storage);
    } else if (isOnFloats || form.call.empty()) {
        apply = fmt::format("LS_SWAP_IN({}, {}_cmpxchg, {})", bits.storage, family, after);
    }
    program.noteHelper(bits);
    program.define(fmt::format("LS_ATOMIC({}_{}, {}, {}, {}, {:d})", operation, cell.storage, bits.storage, apply,
                               after, form.operation == AtomicOperation::CompareExchange));
    return fmt::format("ls_atomic_{}_{}", operation, cell.storage);
}

/// Gives the value that was found.
Value applyAtomic(FunctionWriter& writer, const BuiltinCall& call, const std::string& operation,
                  const std::vector<Value>& operands) {
    const Value& pointer = call.arguments[0];
    const clang::QualType type = bareType(pointer.type->getPointeeType());
    const DeviceType cell = writer.program().deviceType(type);
    if (cell.described.bytes < sizeof(std::uint32_t)) {
        throw Untraceable(call.expression.getBeginLoc(), "an atomic of 16 bits");
    }
    DeviceType bits = cell;
    if (isFloating(cell.described.scalar)) {
        bits.storage = cell.described.bytes == 8 ? "ulong" : "uint";
    }
    const std::string function = defineAtomic(writer.program(), operation, cell, bits);

    const std::string address = writer.confined(pointer, cell.described.bytes, call.target(0));
    Site site{.kind = SiteKind::Atomic,
              .type = cell.described,
              .operation = call.name,
              .atomic = atomicForms().at(operation).operation};
    setOrdering(writer, call, 1 + static_cast<unsigned>(operands.size()), site);
    addAddressSources(site, pointer);
    Value operand;
    std::array<std::string, 2> codes{"0", "0"};
    for (std::size_t index = 0; index < operands.size(); ++index) {
        codes.at(index) = fmt::format("as_{}({})", bits.storage, writer.convert(operands[index], type).code);
        operand.drawOn(operands[index]);
    }
    site.valueSources = operand.sources;
    const SiteId id = writer.addSite(site, call.target(0));
    writer.noteAccess(id, pointer, operand);

    writer.keepInStep();
    if (releases(site.order)) {
        writeFence(writer, site.memoryScope);
    }
    Value found =
        writer.settle({fmt::format("as_{}({})", cell.name,
                                   writer.access(function, id, pointer, address, {codes.begin(), codes.end()})),
                       type,
                       {id}});
    if (acquires(site.order) || acquires(site.failureOrder)) {
        writeFence(writer, site.memoryScope);
    }
    writer.keepInStep();
    return found;
}

Value lowerCompareExchange(FunctionWriter& writer, const BuiltinCall& call) {
    const Place expectation = pointee(writer.settle(call.arguments[1]), call.target(1));
    const Value expected = readPlace(writer, expectation);
    const Value found = applyAtomic(writer, call, "cmpxchg", {expected, call.arguments[2]});
    const char* bits = writer.context().getTypeSize(found.type) == 64 ? "ulong" : "uint";
    Value exchanged = writer.settle(
        found.becomes(fmt::format("as_{0}({1}) == as_{0}({2})", bits, found.code, expected.code), call.type()));
    const Label end = writer.program().newLabel();
    writer.flow().jump(end, exchanged.code);
    writePlace(writer, expectation, found);
    writer.flow().place(end);
    return exchanged;
}

} // namespace

std::optional<Value> lowerAtomic(FunctionWriter& writer, const BuiltinCall& call) {
    const std::string operation = operationOf(call.name);
    if (operation == "init") {
        writePlace(writer, pointee(call.arguments[0], call.target(0)), call.arguments[1]);
        return Value{.type = call.type()};
    }
    if (operation.starts_with("compare_exchange")) {
        return lowerCompareExchange(writer, call);
    }
    const auto form = atomicForms().find(operation);
    if (form == atomicForms().end()) {
        return std::nullopt;
    }
    const auto firstOperand = call.arguments.begin() + 1;
    const Value found = applyAtomic(writer, call, operation, {firstOperand, firstOperand + form->second.operands});
    return writer.convert(found, call.type());
}

} // namespace lanescope::instrumenter
