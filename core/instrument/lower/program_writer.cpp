#include "core/instrument/lower/program_writer.h"

#include "core/instrument/parse/type_model.h"

#include <fmt/format.h>

#include <numeric>

namespace lanescope::instrumenter {

std::string DeviceType::unit(std::uint32_t widest) const {
    if (!isBlock) {
        return storage;
    }
    const std::uint32_t words = std::gcd(std::gcd(alignment, described.bytes), widest) / 4;
    return words == 0 ? "uchar" : numberTypeName(ScalarType::UInt, words);
}

std::string DeviceType::lanesSuffix() const {
    return described.lanes == 1 ? "" : std::to_string(described.lanes);
}

ProgramWriter::ProgramWriter(const ParsedProgram& parsed, const Survey& survey, InstrumentedProgram& result,
                             bool nativeSubGroups, bool nativeHalf)
    : m_parsed(parsed), m_survey(survey), m_result(result), m_nativeSubGroups(nativeSubGroups),
      m_nativeHalf(nativeHalf), m_directAccesses(result.map) {}

void ProgramWriter::beginUnguarded(const clang::FunctionDecl& kernel, bool hasWarps) {
    m_unguardedKernel = &kernel;
    m_hasWarps = hasWarps;
    m_directAccesses.emplace(map(), m_parsed.nameOf(kernel));
}

void ProgramWriter::endUnguarded() {
    m_definitions += directAccesses().definitions();
}

DeviceType ProgramWriter::deviceType(clang::QualType type) {
    const clang::ASTContext& context = m_parsed.context();
    type = heldType(context, bareType(type));
    if (type->isVoidType()) {
        return {.name = "void", .storage = "void"};
    }
    const ValueType described = describeType(context, type);
    if (isHandle(type)) {
        if (type->isImageType() && imageTypeName(type) != "image2d_t") {
            throw Untraceable({}, "an " + imageTypeName(type));
        }
        return {.name = "uint", .storage = "uint", .described = described};
    }
    const auto alignment =
        static_cast<std::uint32_t>(context.getTypeAlignInChars(type.getCanonicalType()).getQuantity());
    if (const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
        record != nullptr && record->isDynamicClass()) {
        throw Untraceable({}, "virtual functions and virtual base classes");
    }
    if (isStateless(type)) {
        return {.name = "uchar", .storage = "uchar", .described = described};
    }
    if (isCompound(type)) {
        return blockType(described, alignment);
    }
    const bool isTooWide = !type->isVectorType() && described.bytes > sizeof(std::uint64_t);
    if ((described.shape == ValueType::Shape::Opaque && !type->isEventT()) || isTooWide ||
        type->isFunctionPointerType()) {
        throw Untraceable({}, fmt::format("a value of type {}", described.spelling));
    }

    const std::string name =
        described.shape == ValueType::Shape::Pointer ? "long" : numberTypeName(described.scalar, described.lanes);
    DeviceType device{.name = name, .storage = name, .alignment = alignment, .described = described};
    if (described.scalar == ScalarType::Half) {
        m_result.usesHalf = true;
        m_result.emulation.half = !m_nativeHalf;
        if (!m_nativeHalf) {
            device.name = numberTypeName(ScalarType::Float, described.lanes);
            device.storage = numberTypeName(ScalarType::UShort, described.lanes);
        }
    }
    return device;
}

DeviceType ProgramWriter::blockType(ValueType described, std::uint32_t alignment) {
    if (described.bytes == 0) {
        throw Untraceable({}, fmt::format("the empty type {}", described.spelling));
    }
    define(fmt::format("LS_BLOCK({}, {})", described.bytes, alignment));
    const std::string name = fmt::format("ls_block_{}_{}", described.bytes, alignment);
    return {.name = name, .storage = name, .alignment = alignment, .described = std::move(described), .isBlock = true};
}

void ProgramWriter::define(std::string definition) {
    if (const auto [entry, isNew] = m_defined.insert(std::move(definition)); isNew) {
        m_definitions += *entry + "\n";
    }
}

std::string ProgramWriter::noteHelper(const DeviceType& type) {
    define(fmt::format("LS_VALUE({})", type.storage));
    return "ls_note_" + type.storage;
}

std::string ProgramWriter::loadHelper(const DeviceType& type) {
    noteHelper(type);
    define(fmt::format("LS_LOAD({}, {}, {})", type.storage, type.unit(widestUnit()), type.alignment));
    return "ls_load_" + type.storage;
}

std::string ProgramWriter::storeHelper(const DeviceType& type) {
    noteHelper(type);
    define(fmt::format("LS_STORE({}, {}, {})", type.storage, type.unit(widestUnit()), type.alignment));
    return "ls_store_" + type.storage;
}

std::string ProgramWriter::halfHelper(std::string_view direction, const std::string& lanesSuffix) {
    define(fmt::format("LS_HALF({})", lanesSuffix));
    return fmt::format("ls_{}_half{}", direction, lanesSuffix);
}

Label ProgramWriter::newLabel() {
    return ++m_nextLabel;
}

void ProgramWriter::addFunction(const clang::FunctionDecl& declaration, LoweredFunction function,
                                const std::string& text) {
    m_lowered[&declaration] = std::move(function);
    m_functions += text;
}

const LoweredFunction& ProgramWriter::lowered(const clang::FunctionDecl& declaration) const {
    return m_lowered.at(&declaration);
}

std::string ProgramWriter::source() const {
    std::string constants;
    for (const auto& [object, initialiser] : m_survey.constantInitialisers) {
        constants += fmt::format("constant uchar ls_constant{}[] __attribute__((aligned({}))) = {{{}}};\n",
                                 object.value, m_survey.alignments.at(object),
                                 fmt::join(constantBytes(m_parsed.context(), *initialiser), ","));
    }
    return (isGuarded() ? runtimeSource(map(), m_survey.arena, m_nativeSubGroups, m_schedule) +
                              m_directAccesses.value().definitions()
                        : unguardedRuntimeSource(map())) +
           constants + m_definitions + m_functions;
}

} // namespace lanescope::instrumenter
