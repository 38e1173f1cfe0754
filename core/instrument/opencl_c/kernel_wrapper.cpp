#include "core/instrument/opencl_c/kernel_wrapper.h"

#include "core/instrument/lower/handles.h"
#include "core/instrument/lower/place.h"
#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>
#include <llvm/ADT/MapVector.h>

namespace lanescope::instrumenter {
namespace {

/// Tells the runtime where an object starts.
std::string bindObject(const ProgramMap& map, ObjectId object, const std::string& start) {
    return fmt::format("{} = {}", startOf(map, object), start);
}

/// Binds the constants, and declares and binds the local arrays of the kernel and of any kernel it calls.
std::string bindDeclaredMemory(FunctionWriter& writer, const clang::FunctionDecl& kernel) {
    const Survey& survey = writer.program().survey();
    const ProgramMap& map = writer.program().map();
    for (const auto& [object, initialiser] : survey.constantInitialisers) {
        writer.flow().run(bindObject(map, object, fmt::format("ls_constant{}", object.value)));
    }

    std::string declarations;
    const auto declare = [&](ObjectId object) {
        const std::string_view space = keywordFor(map.objects[object].space);
        declarations += fmt::format("    {0} uchar ls_{0}{1}[{2}] __attribute__((aligned({3})));\n", space,
                                    object.value, map.objects[object].bytes, survey.alignments.at(object));
        writer.flow().run(bindObject(map, object, fmt::format("ls_{}{}", space, object.value)));
    };
    CallTree calls;
    calls.add(kernel);
    for (const clang::VarDecl* variable : variablesOf(calls)) {
        if (spaceOf(*variable) == Space::Local && survey.hasObject(*variable)) {
            declare(survey.objectOf(*variable));
        }
    }
    // Without an arena, each can be kept in registers.
    for (ObjectId object(firstObjectIn(map, Space::Private));
         !writer.program().isGuarded() && object.value < map.memoryObjects; ++object) {
        declare(object);
    }
    return declarations;
}

/// The kernel's buffers follow those of the program's other kernels, of which a stored pointer knows nothing.
void bindRelocation(FunctionWriter& writer, const clang::FunctionDecl& kernel) {
    const Survey& survey = writer.program().survey();
    if (!survey.relocationSlot) {
        return;
    }
    ObjectId first(writer.program().map().memoryObjects);
    for (const auto& [argument, object] : survey.arguments) {
        first = argument.first == &kernel ? std::min(first, object) : first;
    }
    writer.flow().run(fmt::format("c->given[{}] = {} - LS_POINTER(0)", *survey.relocationSlot, pointerTo(first)));
}

struct WrappedParameter {
    std::string declaration;
    Value argument;
    /// The declaration of the buffer behind an image, with a comma before it.
    std::string added;
};

WrappedParameter wrapHandle(FunctionWriter& writer, const clang::ParmVarDecl& parameter, const Value& handle) {
    const unsigned position = parameter.getFunctionScopeIndex();
    if (handle.type->isSamplerT()) {
        return {declareDeviceHandle(handle),
                {fmt::format("LS_HANDLE_WORD(ls_setup, {}, LS_SAMPLER_BITS), {}", position, deviceHandle(handle)),
                 handle.type}};
    }
    for (auto [image, end] = writer.program().survey().images.equal_range(&parameter); image != end; ++image) {
        writer.flow().run(bindObject(writer.program().map(), image->second, handle.code));
    }
    return {declareDeviceHandle(handle),
            {fmt::format("{}, {}", position, deviceHandle(handle)), handle.type},
            ", global uchar* " + handle.code};
}

/// Whether the kernel or a helper compares pointers, or takes one for a truth.
bool mayBeTestedForNull(const clang::FunctionDecl& kernel) {
    CallTree calls;
    calls.add(kernel);
    bool tests = false;
    for (const clang::FunctionDecl* function : calls.functions) {
        forEachNode(*function, [&](const clang::Stmt& node) {
            const auto* cast = llvm::dyn_cast<clang::CastExpr>(&node);
            const clang::CastKind kind = cast == nullptr ? clang::CK_NoOp : cast->getCastKind();
            tests = tests || kind == clang::CK_PointerToBoolean || kind == clang::CK_NullToPointer ||
                    kind == clang::CK_PointerToIntegral;
        });
    }
    return tests;
}

WrappedParameter wrapInput(FunctionWriter& writer, const clang::FunctionDecl& kernel, const KernelInput& input,
                           std::size_t position) {
    ProgramWriter& program = writer.program();
    const clang::QualType type = bareType(input.type);
    const std::string name = fmt::format("p{}", position);
    if (input.kind == KernelInput::Kind::Value) {
        return isHandle(type) ? wrapHandle(writer, llvm::cast<clang::ParmVarDecl>(*input.variable), {name, type})
                              : WrappedParameter{fmt::format("{} {}", program.deviceType(type).storage, name),
                                                 {writer.fromStorage(name, type), type}};
    }
    const ObjectId object = program.survey().arguments.at({&kernel, position});
    const Space space = input.space;
    writer.flow().run(bindObject(program.map(), object, fmt::format("({} uchar*){}", keywordFor(space), name)));
    // NVIDIA's driver aligns local arguments only as far as their declared type needs.
    const char* element = program.map().objects[object].element.bytes > 16 ? "ulong16" : "uint4";
    const bool isRestricted = !program.isGuarded() && input.variable->getType().isRestrictQualified();
    // Local memory may well start at address zero.
    const std::string code = space == Space::Local ? pointerTo(object)
                             : program.isGuarded() || mayBeTestedForNull(kernel)
                                 ? fmt::format("({} ? {} : 0L)", name, pointerTo(object))
                                 : pointerTo(object);
    return {fmt::format("{} {}* {}{}", keywordFor(space), space == Space::Local ? element : "uchar",
                        isRestricted ? "restrict " : "", name),
            {.code = code, .type = writer.context().getPointerType(input.type), .targets = {object}}};
}

/// Gives a parameter or a variable the value of its inputs, and gives what to pass for it.
std::string deliver(FunctionWriter& writer, const clang::VarDecl& variable,
                    const std::vector<std::pair<KernelInput, Value>>& parts) {
    if (parts.empty() || isHandle(variable.getType())) {
        return parts.empty() ? "0" : parts.front().second.code;
    }
    const auto& [first, value] = parts.front();
    if (first.kind == KernelInput::Kind::Memory) {
        if (writer.program().isGuarded()) {
            writer.flow().run(fmt::format("c->given[{}] = {}",
                                          writer.program().survey().givenSlots.at(memoryKeyOf(variable)), value.code));
        }
        return {};
    }
    const Place home = placeOfVariable(writer, variable, nullptr);
    if (first.kind == KernelInput::Kind::Pointer && home.kind != Place::Kind::Memory) {
        // A pointer that just names its buffer is not worth showing as a variable.
        followPointer(writer, home.variable, value);
        return value.code;
    }
    if (!isCompound(variable.getType()) || !holdsPointers(variable.getType())) {
        return passArgument(writer, variable, value, nullptr).code;
    }
    for (const auto& [input, part] : parts) {
        Place field = partOf(writer, home, input.offset, part.type, nullptr);
        field.name = input.name;
        writePlace(writer, field, part);
    }
    return writer.temporary(writer.program().deviceType(variable.getType()));
}

} // namespace

void addKernelWrapper(ProgramWriter& program, const clang::FunctionDecl& kernel, std::uint32_t subGroupWidth) {
    const std::string name = program.parsed().nameOf(kernel);
    FunctionWriter writer(program, name, false);
    writer.beginStatement(Statement::Kind::Entry, kernel.getLocation(), {});

    const bool native = program.result().usesSubGroups && program.nativeSubGroups();
    const std::string width =
        native ? "get_max_sub_group_size()" : std::to_string(program.result().usesSubGroups ? subGroupWidth : 0);
    if (program.isGuarded()) {
        writer.flow().run(fmt::format("LS_BEGIN({})", width));
    }
    const std::string locals = bindDeclaredMemory(writer, kernel);
    bindRelocation(writer, kernel);

    std::vector<std::string> parameters;
    std::string added;
    llvm::MapVector<const clang::VarDecl*, std::vector<std::pair<KernelInput, Value>>> given;
    for (const clang::VarDecl* parameter : kernel.parameters()) {
        given[parameter];
    }
    const bool takesOffsets = !offsetInputsOf(kernel).empty();
    std::vector<std::string> offsets;
    for (const KernelInput& input : inputsOf(kernel)) {
        WrappedParameter wrapped = wrapInput(writer, kernel, input, parameters.size());
        if (takesOffsets && input.kind == KernelInput::Kind::Pointer) {
            wrapped.argument.code = fmt::format("({} + offset{})", wrapped.argument.code, offsets.size());
            offsets.push_back(fmt::format("long offset{}", offsets.size()));
        }
        parameters.push_back(wrapped.declaration);
        added += wrapped.added;
        if (input.kind != KernelInput::Kind::Pointee) {
            given[input.variable].emplace_back(input, wrapped.argument);
        }
    }
    parameters.insert(parameters.end(), offsets.begin(), offsets.end());
    const LoweredFunction& body = program.lowered(kernel);
    std::string call = body.name + "(c";
    for (const auto& [variable, parts] : given) {
        const std::string argument = deliver(writer, *variable, parts);
        call += llvm::isa<clang::ParmVarDecl>(variable) ? ", " + argument : "";
    }
    call += ")";
    if (program.isGuarded()) {
        parameters.push_back("LS_PARAMETERS" + added);
        writer.flow().run("ls_take_own_locals(c)");
        if (firstObjectIn(program.map(), Space::Local) < firstObjectIn(program.map(), Space::Private)) {
            writer.flow().run("ls_open_screen(c)");
        }
        writer.flow().run(body.meets ? "ls_open_ballot(c); " + call : "LS_BEGIN_TURN " + call + "; LS_END_TURN");
        writer.flow().run("ls_finish(c, ls_reached); LS_NAME_OBJECTS");
    } else {
        writer.flow().run(call);
    }

    const std::string entry = std::ranges::find(program.map().kernels, name, &KernelSignature::name)->entry;
    const std::string attribute = native && subGroupWidth != 0
                                      ? fmt::format("__attribute__((intel_reqd_sub_group_size({}))) ", subGroupWidth)
                                      : "";
    program.addKernel(fmt::format("\nkernel {}void {}({}) {{\n{}    LS_DECLARE_CONTEXT;\n"
                                  "#define c (&context)\n{}#undef c\n}}\n",
                                  attribute, entry.empty() ? name : entry, fmt::join(parameters, ", "), locals,
                                  writer.body()));
}

} // namespace lanescope::instrumenter
