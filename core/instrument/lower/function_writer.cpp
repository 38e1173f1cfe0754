#include "core/instrument/lower/function_writer.h"

#include "core/instrument/parse/type_model.h"
#include "core/program/log_format.h"

#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

std::string variableName(ObjectId object) {
    return fmt::format("v{}", object.value);
}

} // namespace

std::string pointerTo(ObjectId object) {
    return fmt::format("LS_POINTER({})", object.value);
}

void addValueSources(Site& site, const Value& value) {
    append(site.valueSources, value.sources);
    append(site.addressSources, value.choosers);
    site.operation = value.operation;
}

void addAddressSources(Site& site, const Value& address) {
    append(site.addressSources, address.sources);
    append(site.addressSources, address.choosers);
}

FunctionWriter::FunctionWriter(ProgramWriter& program, std::string functionName, bool silent)
    : m_program(program), m_functionName(std::move(functionName)), m_silent(silent) {}

StatementId FunctionWriter::beginStatement(Statement::Kind kind, clang::SourceRange range, std::vector<LoopId> loops) {
    const ParsedProgram& parsed = m_program.parsed();
    const auto whole = context().getSourceManager().getExpansionRange(range);
    m_statement = m_program.map().statements.add({.kind = kind,
                                                  .location = parsed.locate(whole.getBegin()),
                                                  .lastLine = parsed.locate(whole.getEnd()).line,
                                                  .text = parsed.textOf(range),
                                                  .function = m_functionName,
                                                  .loops = std::move(loops)});
    return m_statement;
}

SiteId FunctionWriter::addSite(Site site, const clang::Expr* at) {
    return m_silent ? SiteId(logformat::endSite) : addFaultSite(std::move(site), at);
}

SiteId FunctionWriter::addFaultSite(Site site, const clang::Expr* at) {
    ProgramMap& map = m_program.map();
    if (map.sites.size() >= logformat::linkSite) {
        throw Untraceable({}, fmt::format("more than {} places to trace", logformat::linkSite));
    }
    site.statement = m_statement;
    site.location = map.statements[m_statement].location;
    const bool isNamedByCall = site.kind == SiteKind::Atomic || site.kind == SiteKind::Barrier ||
                               site.kind == SiteKind::Fence || site.kind == SiteKind::Collective;
    if (m_libraryCall.at != nullptr && isNamedByCall) {
        site.operation = m_libraryCall.name;
    }
    if (at != nullptr) {
        at = standInFor(*at);
        site.location = m_program.parsed().locate(at->getBeginLoc());
    }
    if (site.text.empty()) {
        site.text = at == nullptr ? map.statements[m_statement].text : m_program.parsed().textOf(*at);
    }
    m_program.result().dependences.add({ingredientsOf(site.valueSources), ingredientsOf(site.addressSources)});
    return map.sites.add(std::move(site));
}

const clang::Expr* FunctionWriter::standInFor(const clang::Expr& expression) const {
    if (m_libraryCall.at == nullptr || !context().getSourceManager().isInSystemHeader(expression.getBeginLoc())) {
        return &expression;
    }
    const auto operandOf = [](const clang::Expr* whole, clang::UnaryOperatorKind kind) {
        const auto* operation = llvm::dyn_cast<clang::UnaryOperator>(whole->IgnoreParenCasts());
        return (operation != nullptr && operation->getOpcode() == kind ? operation->getSubExpr() : whole)
            ->IgnoreParenCasts();
    };
    const auto argument = m_libraryCall.arguments.find(variableNamedBy(*operandOf(&expression, clang::UO_Deref)));
    return argument == m_libraryCall.arguments.end() ? m_libraryCall.at : operandOf(argument->second, clang::UO_AddrOf);
}

SiteId FunctionWriter::traceMark(Site site, const clang::Expr* at, const std::string& flags) {
    const SiteId id = addSite(std::move(site), at);
    if (!m_silent) {
        m_flow.run(fmt::format("LS_TRACE(ls_mark(c, {}, 0, {}))", id.value, flags));
    }
    return id;
}

SiteId FunctionWriter::traceValue(Site site, const clang::Expr* at, const Value& value) {
    const DeviceType type = m_program.deviceType(value.type);
    site.type = type.described;
    addValueSources(site, value);
    const SiteId id = addSite(std::move(site), at);
    if (!m_silent) {
        m_flow.run(fmt::format("LS_TRACE({}(c, {}, {}))", m_program.noteHelper(type), id.value, toStorage(value)));
    }
    noteValue(id, value);
    return id;
}

void FunctionWriter::noteValue(SiteId site, const Value& value) {
    if (!m_silent) {
        dependenceOf(site) = {value.allIngredients()};
    }
}

void FunctionWriter::noteAccess(SiteId site, const Value& address, const Value& operand) {
    if (!m_silent) {
        dependenceOf(site) = {operand.allIngredients(), address.allIngredients()};
    }
}

void FunctionWriter::choose(Value& result, const Value& mask, const Value& first, const Value& second,
                            const clang::Expr& at) {
    const std::uint32_t bytes = m_silent ? 0 : m_program.deviceType(mask.type).described.bytes;
    noteChoice({.kind = SiteKind::Choice}, result, mask, std::array{first, second}, bytes, at);
}

void FunctionWriter::shuffle(Value& result, const Value& mask, std::span<const Value> vectors, const clang::Expr& at) {
    const ValueType type = m_program.deviceType(vectors.front().type).described;
    const auto lanes = static_cast<std::uint32_t>(vectors.size() * type.lanes);
    noteChoice({.kind = SiteKind::Choice, .extent = lanes}, result, mask, vectors, type.bytes, at);
}

/// The site's value is the operands one after another, each `bytes` long.
void FunctionWriter::noteChoice(Site choice, Value& result, const Value& mask, std::span<const Value> operands,
                                std::uint32_t bytes, const clang::Expr& at) {
    if (m_silent) {
        return;
    }
    const SiteId site = traceValue(std::move(choice), &at, {mask.code, mask.type});
    dependenceOf(site).value.clear();
    for (std::size_t place = 0; place < operands.size(); ++place) {
        append(dependenceOf(site).value, operands[place].moved(0, bytes, place * bytes));
    }
    result.ingredients = Value::copyOf(site, {}, result.type).ingredients;
    append(result.ingredients, mask.laneByLane(context(), result.type));
}

void FunctionWriter::keepInStep() {
    if (itemsKeepInStep(m_program.schedule()) && m_program.isGuarded() && !m_silent) {
        m_flow.meet("LS_FULL_BARRIER");
    }
}

void FunctionWriter::repeat(Label label, std::optional<LoopId> loop) {
    const SiteId iterate = addFaultSite({.kind = SiteKind::Iterate, .loop = loop}, nullptr);
    addFaultSite({.kind = SiteKind::Runaway, .loop = loop}, nullptr);
    m_flow.repeat(label, iterate);
}

// Idle work-items pass variables to meeting points without having set them, which must not be undefined.
void FunctionWriter::declare(const std::string& typeName, const std::string& name, bool isBlock) {
    m_declarations += fmt::format("    {} {} = {};\n", typeName, name, isBlock ? "{{0}}" : "0");
}

std::string FunctionWriter::variable(ObjectId object, clang::QualType type) {
    if (m_variables.insert(object).second) {
        const DeviceType device = m_program.deviceType(type);
        declare(device.name, variableName(object), device.isBlock);
    }
    return variableName(object);
}

std::string FunctionWriter::temporary(const std::string& typeName, bool isBlock) {
    if (const auto free = m_free.find(typeName); free != m_free.end()) {
        m_busy.emplace_back(*free);
        m_free.erase(free);
    } else {
        m_busy.emplace_back(typeName, fmt::format("t{}", m_temporaryCount++));
        declare(typeName, m_busy.back().second, isBlock);
    }
    return m_busy.back().second;
}

std::string FunctionWriter::unshared(const std::string& typeName) {
    std::string name = fmt::format("t{}", m_temporaryCount++);
    declare(typeName, name, false);
    return name;
}

void FunctionWriter::releaseTemporaries(std::size_t mark) {
    for (; m_busy.size() > mark; m_busy.pop_back()) {
        m_free.insert(m_busy.back());
    }
}

Value FunctionWriter::settle(const Value& value) {
    if (value.type->isVoidType() || isHandle(value.type)) {
        return value;
    }
    const std::string name = temporary(m_program.deviceType(value.type));
    m_flow.run(fmt::format("{} = {}", name, value.code));
    Value settled = value.becomes(name, value.type);
    if (!value.field.empty()) {
        settled.field = temporary("ls_field");
        m_flow.run(fmt::format("{} = {}", settled.field, value.field));
    }
    return settled;
}

Value FunctionWriter::convert(const Value& value, clang::QualType type) {
    type = bareType(type);
    if (type->isVoidType()) {
        return {.type = type};
    }
    if (context().hasSameUnqualifiedType(bareType(value.type), type)) {
        return value;
    }
    if (isCompound(type)) {
        return value.becomes(value.code, type);
    }
    if (type->isBooleanType()) {
        return value.becomes(fmt::format("((uchar)({} != 0))", value.code), type);
    }
    if (const auto* vector = type->getAs<clang::VectorType>(); vector != nullptr && !value.type->isVectorType()) {
        const Value lane = convert(value, vector->getElementType());
        return value.becomes(fmt::format("(({})({}))", m_program.deviceType(type).name, lane.code), type);
    }
    const DeviceType target = m_program.deviceType(type);
    std::string code = fmt::format("(({}){})", target.name, value.code);
    if (m_program.parsed().isCuda() && value.type->isRealFloatingType() && !isFloating(target.described.scalar)) {
        // A GPU gives the nearest number that the type has, or that an int has if the type is narrower.
        code = fmt::format("(({})convert_{}{}_sat({}))", target.name, type->isSignedIntegerType() ? "" : "u",
                           target.described.bytes == 8 ? "long" : "int", value.code);
    }
    if (target.isEmulatedHalf() && m_program.deviceType(value.type).described.scalar == ScalarType::Double) {
        m_program.define("LS_HALF_FROM_DOUBLE");
        code = fmt::format("ls_half_from_double({})", value.code);
    }
    return value.becomes(rounded(code, type), type);
}

std::string FunctionWriter::rounded(const std::string& code, clang::QualType type) {
    return fromStorage(toStorage({code, type}), type);
}

std::string FunctionWriter::toStorage(const Value& value) {
    const DeviceType type = m_program.deviceType(value.type);
    return type.isEmulatedHalf() ? fmt::format("{}({})", m_program.halfHelper("to", type.lanesSuffix()), value.code)
                                 : value.code;
}

std::string FunctionWriter::fromStorage(const std::string& code, clang::QualType type) {
    const DeviceType device = m_program.deviceType(type);
    return device.isEmulatedHalf() ? fmt::format("{}({})", m_program.halfHelper("from", device.lanesSuffix()), code)
                                   : code;
}

std::string FunctionWriter::reinterpret(const std::string& from, std::uint64_t offset, std::uint64_t bytes,
                                        const DeviceType& type) {
    std::string name = temporary(type.storage, type.isBlock);
    m_flow.run(fmt::format("ls_copy_bytes(&{}, 0, &{}, {}, {})", name, from, offset, bytes));
    return name;
}

std::pair<std::string, SiteId> FunctionWriter::load(const Value& address, const DeviceType& unit, Site site,
                                                    const clang::Expr* at) {
    const std::string pointer = confined(address, unit.described.bytes, at);
    site.kind = SiteKind::Load;
    site.type = unit.described;
    site.alignment = unit.alignment;
    addAddressSources(site, address);
    const SiteId id = addSite(std::move(site), at);
    const std::string name = temporary(unit.storage, unit.isBlock);
    m_flow.run(fmt::format("{} = {}", name, access(m_program.loadHelper(unit), id, address, pointer, {})));
    noteAccess(id, address);
    return {name, id};
}

void FunctionWriter::store(const Value& address, const DeviceType& unit, const Value& stored, Site site,
                           const clang::Expr* at) {
    const std::string pointer = confined(address, unit.described.bytes, at);
    site.kind = SiteKind::Store;
    site.type = unit.described;
    site.alignment = unit.alignment;
    addAddressSources(site, address);
    addValueSources(site, stored);
    const SiteId id = addSite(std::move(site), at);
    keepInStep();
    m_flow.run(access(m_program.storeHelper(unit), id, address, pointer, {stored.code}));
    keepInStep();
    noteAccess(id, address, stored);
}

std::string FunctionWriter::access(const std::string& helper, SiteId site, const Value& address,
                                   const std::string& pointer, const std::vector<std::string>& operands) {
    const std::string macro = m_program.directAccesses().macroFor(address.targets, !operands.empty());
    if (m_program.isGuarded()) {
        return fmt::format("LS_ACCESS({})(c, LS_EXPECTED({}, {}), {}, {}{}{})", helper, macro,
                           m_program.map().statements[m_statement].loops.size(), site.value, pointer,
                           operands.empty() ? "" : ", ", fmt::join(operands, ", "));
    }
    // A load or a store is told whether it is volatile.
    std::vector<std::string> two = operands;
    two.resize(2, site < m_program.map().sites.endKey() && m_program.map().sites[site].isVolatile ? "1" : "0");
    return fmt::format("{}({}, {}, {})", macro, helper, pointer, fmt::join(two, ", "));
}

std::string FunctionWriter::confined(const Value& address, std::uint32_t bytes, const clang::Expr* at) {
    if (address.field.empty()) {
        return address.code;
    }
    const SiteId site = addSite({.kind = SiteKind::FieldOverrun}, at);
    return fmt::format("ls_check_field(c, {}, {}, {}, {})", site.value, address.code, bytes, address.field);
}

Value FunctionWriter::advance(const Value& pointer, const Value& index, std::int64_t elementBytes) {
    std::string distance = fmt::format("(long){}", index.code);
    // However wild an index is, it must not carry the pointer into another object.
    const std::int64_t reach =
        (std::int64_t{1} << (logformat::pointerOffsetBits - 3)) / std::max(1L, std::abs(elementBytes));
    if (m_program.isGuarded() && (context().getTypeSize(index.type) > 32 || reach <= UINT32_MAX)) {
        distance = fmt::format("clamp({}, -{}L, {}L)", distance, reach, reach);
    }
    Value moved{fmt::format("({} + {} * {}L)", pointer.code, distance, elementBytes), pointer.type};
    moved.field = pointer.field;
    moved.targets = pointer.targets;
    moved.drawOn(pointer);
    moved.drawOn(index);
    return moved;
}

} // namespace lanescope::instrumenter
