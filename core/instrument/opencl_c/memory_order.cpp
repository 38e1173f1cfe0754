#include "core/instrument/opencl_c/memory_order.h"

namespace lanescope::instrumenter {
namespace {

/// `meanings` is indexed by the numbers that Clang gives the enumerators.
template <class Meaning>
Meaning meaningOf(const clang::ASTContext& context, const clang::Expr& argument, const std::vector<Meaning>& meanings,
                  Meaning unknown) {
    clang::Expr::EvalResult known;
    if (!argument.EvaluateAsInt(known, context) || known.Val.getInt().uge(meanings.size())) {
        return unknown;
    }
    return meanings[known.Val.getInt().getZExtValue()];
}

} // namespace

MemoryOrder orderIn(const FunctionWriter& writer, const BuiltinCall& call, unsigned argument, MemoryOrder absent) {
    using enum MemoryOrder;
    if (argument >= call.expression.getNumArgs()) {
        return absent;
    }
    return meaningOf(writer.context(), *call.expression.getArg(argument),
                     {Relaxed, Acquire, Acquire, Release, AcquireRelease, Sequential}, Sequential);
}

MemoryScope scopeIn(const FunctionWriter& writer, const BuiltinCall& call, unsigned argument, MemoryScope absent) {
    using enum MemoryScope;
    if (argument >= call.expression.getNumArgs()) {
        return absent;
    }
    const MemoryScope scope = meaningOf(writer.context(), *call.expression.getArg(argument),
                                        {WorkItem, WorkGroup, Device, Device, SubGroup}, Device);
    writer.program().result().usesSubGroups |= scope == SubGroup;
    return scope;
}

void writeFence(FunctionWriter& writer, MemoryScope scope) {
    writer.flow().run(scope == MemoryScope::Device ? "LS_DEVICE_FENCE" : "LS_GROUP_FENCE");
}

} // namespace lanescope::instrumenter
