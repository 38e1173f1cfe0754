#include "core/instrument/opencl_c/builtins.h"
#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

/// An atomic in terms of OpenCL 1.2's. See LS_ATOMIC for the names in `call` and `after`.
struct AtomicForm {
    std::string_view call;
    std::string_view after;
    unsigned operands = 1;
};

const std::map<std::string, AtomicForm>& atomicForms() {
    static const std::map<std::string, AtomicForm> forms{
        {"add", {"add(p, x)", "(ulong)found + x"}},
        {"sub", {"sub(p, x)", "(ulong)found - x"}},
        {"inc", {"inc(p)", "(ulong)found + 1", 0}},
        {"dec", {"dec(p)", "(ulong)found - 1", 0}},
        {"min", {"min(p, x)", "min(found, x)"}},
        {"max", {"max(p, x)", "max(found, x)"}},
        {"and", {"and(p, x)", "found & x"}},
        {"or", {"or(p, x)", "found | x"}},
        {"xor", {"xor(p, x)", "found ^ x"}},
        {"xchg", {"xchg(p, x)", "x"}},
        {"exchange", {"xchg(p, x)", "x"}},
        {"store", {"xchg(p, x)", "x"}},
        {"load", {"add(p, 0)", "found", 0}},
        {"cmpxchg", {"cmpxchg(p, x, y)", "found == x ? y : found", 2}},
        {"flag_test_and_set", {"xchg(p, 1)", "1", 0}},
        {"flag_clear", {"xchg(p, 0)", "0", 0}},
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

/// OpenCL 1.2's atomics are relaxed, and OpenCL 2's are sequentially consistent unless they say otherwise.
void setOrdering(const clang::ASTContext& context, const BuiltinCall& call, Site& site) {
    if (!call.arguments[0].type->getPointeeType()->isAtomicType()) {
        return;
    }
    // Clang's numbers for memory_order.
    constexpr std::int64_t acquire = 2;
    constexpr std::int64_t release = 3;
    std::int64_t order = release + 1;
    for (const clang::Expr* argument : call.expression.arguments()) {
        clang::Expr::EvalResult known;
        if (argument->getType()->isEnumeralType()) {
            order = argument->EvaluateAsInt(known, context) ? known.Val.getInt().getExtValue() : order;
            break;
        }
    }
    site.acquires = site.reads && order >= acquire && order != release;
    site.releases = site.writes && order >= release;
}

/// Gives the value that was found.
Value applyAtomic(FunctionWriter& writer, const BuiltinCall& call, const std::string& operation,
                  const std::vector<Value>& operands) {
    const Value& pointer = call.arguments[0];
    const clang::QualType type = bareType(pointer.type->getPointeeType());
    const DeviceType cell = writer.program().deviceType(type);
    const bool wide = cell.described.bytes == 8;
    // Floats are only ever moved, so their bits will do.
    DeviceType bits = cell;
    if (isFloating(cell.described.scalar)) {
        bits.storage = wide ? "ulong" : "uint";
    }

    const AtomicForm& form = atomicForms().at(operation);
    writer.program().noteHelper(bits);
    writer.program().define(fmt::format("LS_ATOMIC({0}_{1}, {1}, {2}_{3}, ({1})({4}))", operation, bits.storage,
                                        wide ? "atom" : "atomic", form.call, form.after));

    Site site{.kind = SiteKind::Atomic, .type = cell.described, .operation = call.name};
    site.writes = operation != "load";
    site.reads = operation != "store" && operation != "flag_clear";
    setOrdering(writer.context(), call, site);
    addAddressSources(site, pointer);
    std::array<std::string, 2> codes{"0", "0"};
    for (std::size_t index = 0; index < operands.size(); ++index) {
        codes.at(index) = fmt::format("as_{}({})", bits.storage, writer.convert(operands[index], type).code);
        append(site.valueSources, operands[index].sources);
    }
    const SiteId id = writer.addSite(site, call.target(0));

    if (site.releases) {
        writer.flow().run("LS_FULL_FENCE");
    }
    Value found = writer.settle({fmt::format("as_{}(ls_atomic_{}_{}(c, {}, {}, {}))", cell.name, operation,
                                             bits.storage, id.value, pointer.code, fmt::join(codes, ", ")),
                                 type,
                                 {id}});
    if (site.acquires) {
        writer.flow().run("LS_FULL_FENCE");
    }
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
