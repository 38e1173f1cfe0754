#include "core/instrument/opencl_c/kernel_wrapper.h"

#include "core/instrument/lower/handles.h"
#include "core/instrument/lower/place.h"
#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

std::string_view keywordFor(Space space) {
    constexpr std::array<std::string_view, 4> keywords{"global", "constant", "local", "private"};
    return keywords.at(static_cast<std::size_t>(space));
}

/// Tells the runtime where an object starts.
std::string bindObject(const ProgramMap& map, ObjectId object, const std::string& start) {
    const Space space = map.objects[object].space;
    return fmt::format("c->{}s[{}] = {}", keywordFor(space), object.value - firstObjectIn(map, space), start);
}

/// Binds the constants, and declares and binds the local arrays of the kernel and of any kernel it calls.
std::string bindDeclaredMemory(FunctionWriter& writer, const clang::FunctionDecl& kernel) {
    const Survey& survey = writer.program().survey();
    const ProgramMap& map = writer.program().map();
    for (const auto& [object, initialiser] : survey.constantInitialisers) {
        writer.flow().run(bindObject(map, object, fmt::format("ls_constant{}", object.value)));
    }

    std::string declarations;
    CallTree calls;
    calls.add(kernel);
    for (const clang::FunctionDecl* function : calls.functions) {
        for (const clang::VarDecl* variable : variablesDeclaredIn(*function)) {
            if (spaceOf(variable->getType()) != Space::Local) {
                continue;
            }
            const ObjectId object = survey.objectOf(*variable);
            declarations += fmt::format("    local uchar ls_local{}[{}] __attribute__((aligned({})));\n", object.value,
                                        map.objects[object].bytes, survey.alignments.at(object));
            writer.flow().run(bindObject(map, object, fmt::format("ls_local{}", object.value)));
        }
    }
    return declarations;
}

struct WrappedParameter {
    std::string declaration;
    std::string argument;
    /// The declaration of the buffer behind an image, with a comma before it.
    std::string added;
};

WrappedParameter wrapHandle(FunctionWriter& writer, const clang::ParmVarDecl& parameter, const Value& handle) {
    const unsigned position = parameter.getFunctionScopeIndex();
    if (handle.type->isSamplerT()) {
        return {declareDeviceHandle(handle),
                fmt::format("LS_HANDLE_WORD(ls_setup, {}, LS_SAMPLER_BITS), {}", position, deviceHandle(handle))};
    }
    for (auto [image, end] = writer.program().survey().images.equal_range(&parameter); image != end; ++image) {
        writer.flow().run(bindObject(writer.program().map(), image->second, handle.code));
    }
    return {declareDeviceHandle(handle), fmt::format("{}, {}", position, deviceHandle(handle)),
            ", global uchar* " + handle.code};
}

WrappedParameter wrapParameter(FunctionWriter& writer, const clang::ParmVarDecl& parameter) {
    ProgramWriter& program = writer.program();
    const clang::QualType type = bareType(parameter.getType());
    const std::string name = fmt::format("p{}", parameter.getFunctionScopeIndex());
    if (isHandle(type)) {
        return wrapHandle(writer, parameter, {name, type});
    }
    if (!type->isPointerType()) {
        const Value given{writer.fromStorage(name, type), type};
        return {fmt::format("{} {}", program.deviceType(type).storage, name),
                passArgument(writer, parameter, given, nullptr).code};
    }
    const ObjectId object = program.survey().arguments.at(&parameter);
    const Space space = program.map().objects[object].space;
    writer.flow().run(bindObject(program.map(), object, fmt::format("({} uchar*){}", keywordFor(space), name)));
    // NVIDIA's driver aligns local arguments only as far as their declared type needs.
    const char* element = program.map().objects[object].element.bytes > 16 ? "ulong16" : "uint4";
    // Local memory may well start at address zero.
    const Value pointer{
        space == Space::Local ? pointerTo(object) : fmt::format("({} ? {} : 0L)", name, pointerTo(object)), type};
    // A pointer that just names its buffer is not worth showing as a variable.
    const bool inMemory = placeOfVariable(writer, parameter, nullptr).kind == Place::Kind::Memory;
    return {fmt::format("{} {}* {}", keywordFor(space), space == Space::Local ? element : "uchar", name),
            inMemory ? passArgument(writer, parameter, pointer, nullptr).code : pointer.code};
}

} // namespace

void addKernelWrapper(ProgramWriter& program, const clang::FunctionDecl& kernel, std::uint32_t subGroupWidth) {
    const std::string name = kernel.getNameAsString();
    FunctionWriter writer(program, name, false);
    writer.beginStatement(Statement::Kind::Entry, kernel.getLocation(), {});

    const bool native = program.result().usesSubGroups && program.nativeSubGroups();
    const std::string width =
        native ? "get_max_sub_group_size()" : std::to_string(program.result().usesSubGroups ? subGroupWidth : 0);
    writer.flow().run(fmt::format("LS_BEGIN({})", width));
    const std::string locals = bindDeclaredMemory(writer, kernel);

    std::string parameters;
    std::string added;
    std::string arguments;
    for (const clang::ParmVarDecl* parameter : kernel.parameters()) {
        const WrappedParameter wrapped = wrapParameter(writer, *parameter);
        parameters += wrapped.declaration + ", ";
        added += wrapped.added;
        arguments += ", " + wrapped.argument;
    }
    const LoweredFunction& body = program.lowered(kernel);
    if (body.meets) {
        writer.flow().run("ls_open_ballot(c)");
    }
    writer.flow().run(fmt::format("{}(c{})", body.name, arguments));
    writer.flow().run("ls_finish(c, ls_reached)");

    const std::string attribute = native && subGroupWidth != 0
                                      ? fmt::format("__attribute__((intel_reqd_sub_group_size({}))) ", subGroupWidth)
                                      : "";
    program.addKernel(fmt::format("\nkernel {}void {}({}LS_PARAMETERS{}) {{\n{}    ls_context context;\n"
                                  "#define c (&context)\n{}#undef c\n}}\n",
                                  attribute, name, parameters, added, locals, writer.body()));
}

} // namespace lanescope::instrumenter
