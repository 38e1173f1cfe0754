#include "core/instrument/parse/survey.h"

#include "core/instrument/parse/pointer_origins.h"
#include "core/instrument/parse/type_model.h"
#include "core/program/log_format.h"

#include <clang/Analysis/Analyses/UninitializedValues.h>
#include <clang/Analysis/AnalysisDeclContext.h>
#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

using VariableSet = std::set<const clang::VarDecl*>;

/// So that a `char` array may be read as a vector of wider numbers, as it may where the compiler places it.
constexpr std::uint64_t leastAlignment = 16;

/// Variables that are used in any way but being read, or assigned whole.
VariableSet usedByAddress(const clang::FunctionDecl& function) {
    VariableSet found;
    std::set<const clang::Stmt*> plainUses;
    forEachNode(function.getBody(), [&](const clang::Stmt& node) {
        const auto* cast = llvm::dyn_cast<clang::CastExpr>(&node);
        const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(&node);
        if (const clang::Expr* target = targetOf(node)) {
            plainUses.insert(target->IgnoreParens());
        } else if (cast != nullptr && cast->getCastKind() == clang::CK_LValueToRValue) {
            const clang::Expr* read = cast->getSubExpr()->IgnoreParens();
            while (const auto* swizzle = llvm::dyn_cast<clang::ExtVectorElementExpr>(read)) {
                read = swizzle->getBase()->IgnoreParens();
            }
            plainUses.insert(read);
        } else if (reference != nullptr && !plainUses.contains(reference)) {
            found.insert(variableNamedBy(*reference));
        }
    });
    return found;
}

/// Variables that some path reads before it assigns them.
VariableSet possiblyUnset(const clang::FunctionDecl& function) {
    struct Collector : clang::UninitVariablesHandler {
        VariableSet found;
        void handleUseOfUninitVariable(const clang::VarDecl* variable, const clang::UninitUse& /*use*/) override {
            found.insert(variable);
        }
    } collector;
    clang::AnalysisDeclContext analysis(nullptr, &function);
    analysis.getCFGBuildOptions().setAllAlwaysAdd();
    clang::UninitVariablesAnalysisStats statistics{};
    if (const clang::CFG* graph = analysis.getCFG()) {
        clang::runUninitializedVariablesAnalysis(function, *graph, analysis, collector, statistics);
    }
    return collector.found;
}

class Surveyor {
public:
    explicit Surveyor(const ParsedProgram& program) : m_program(program), m_context(program.context()) {}

    void addArguments(const clang::FunctionDecl& kernel, const std::vector<ImageUse>& images) {
        for (const clang::ParmVarDecl* parameter : kernel.parameters()) {
            for (const ImageUse& use : images) {
                if (use.kernel == kernel.getNameAsString() && use.parameter == parameter->getFunctionScopeIndex() &&
                    parameter->getType()->isImageType()) {
                    addImage(*parameter, use);
                }
            }
            if (!parameter->getType()->isPointerType()) {
                continue;
            }
            const clang::QualType pointee = parameter->getType()->getPointeeType();
            Object object = describe(parameter->getNameAsString(), pointee, parameter->getLocation(), &kernel);
            object.kind = Object::Kind::Argument;
            object.parameter = parameter->getFunctionScopeIndex();
            object.bytes = 0;
            object.extents.clear();
            m_entries.push_back({.object = std::move(object), .argument = parameter});
        }
    }

    void addImage(const clang::ParmVarDecl& parameter, const ImageUse& use) {
        const ValueType pixel{.scalar = use.scalar,
                              .lanes = use.channels,
                              .bytes = static_cast<std::uint32_t>(use.channels * sizeOf(use.scalar)),
                              .spelling = numberTypeName(use.scalar, use.channels)};
        m_entries.push_back({.object = {.name = parameter.getNameAsString(),
                                        .kind = Object::Kind::Argument,
                                        .space = Space::Global,
                                        .element = pixel,
                                        .function = use.kernel,
                                        .parameter = use.parameter,
                                        .location = m_program.locate(parameter.getLocation())},
                             .argument = &parameter});
    }

    void addFunction(const clang::FunctionDecl& function) {
        VariableSet inMemory = usedByAddress(function);
        inMemory.merge(possiblyUnset(function));
        for (const clang::VarDecl* parameter : function.parameters()) {
            addVariable(*parameter, &function, inMemory.contains(parameter));
        }
        for (const clang::VarDecl* variable : variablesDeclaredIn(function)) {
            addVariable(*variable, &function, inMemory.contains(variable));
        }
        forEachNode(function.getBody(), [&](const clang::Stmt& node) { addConstant(node); });

        if (!function.getReturnType()->isVoidType()) {
            Object result = describe(function.getNameAsString() + "()", function.getReturnType(),
                                     function.getLocation(), &function);
            result.kind = Object::Kind::Result;
            m_entries.push_back({.object = std::move(result), .key = &function});
        }
    }

    void number(Survey& survey, ProgramMap& map) {
        const auto order = [](const Entry& entry) { return std::pair(!isMemory(entry.object), entry.object.space); };
        std::ranges::stable_sort(m_entries, {}, order);
        for (const Entry& entry : m_entries) {
            const ObjectId id = map.objects.add(entry.object);
            map.memoryObjects += isMemory(entry.object) ? 1 : 0;
            if (entry.argument != nullptr && isHandle(entry.argument->getType())) {
                survey.images.emplace(entry.argument, id);
                if (std::ranges::count(survey.pixelTypes, entry.object.element) == 0) {
                    survey.pixelTypes.push_back(entry.object.element);
                }
            } else if (entry.argument != nullptr) {
                survey.arguments[entry.argument] = id;
            } else {
                survey.objects[entry.key] = id;
            }
            if (entry.object.kind == Object::Kind::Declared) {
                placeDeclared(entry, id, survey);
            }
        }
        if (map.memoryObjects >= logformat::serialModulus) {
            throw Untraceable({}, fmt::format("more than {} arrays and buffers", logformat::serialModulus - 1));
        }
    }

private:
    struct Entry {
        Object object;
        const void* key = nullptr;
        const clang::ParmVarDecl* argument = nullptr;
        std::uint64_t alignment = leastAlignment;
        const clang::Expr* initialiser = nullptr;
    };

    static bool isMemory(const Object& object) {
        return object.kind == Object::Kind::Argument || object.kind == Object::Kind::Declared;
    }

    static void placeDeclared(const Entry& entry, ObjectId id, Survey& survey) {
        survey.alignments[id] = entry.alignment;
        if (entry.object.space == Space::Constant) {
            survey.constantInitialisers[id] = entry.initialiser;
        } else if (entry.object.space == Space::Private) {
            Arena& arena = survey.arena;
            arena.offsets.push_back(llvm::alignTo(arena.bytes, entry.alignment));
            arena.bytes = arena.offsets.back() + entry.object.bytes;
            arena.alignment = std::max(arena.alignment, entry.alignment);
        }
    }

    Object describe(std::string name, clang::QualType type, clang::SourceLocation location,
                    const clang::FunctionDecl* function) const {
        Object object{.name = std::move(name), .space = spaceOf(type), .location = m_program.locate(location)};
        object.function = function == nullptr ? "" : function->getNameAsString();
        object.bytes = type->isIncompleteType() ? 0 : m_context.getTypeSizeInChars(type).getQuantity();
        while (const clang::ConstantArrayType* array = m_context.getAsConstantArrayType(type)) {
            object.extents.push_back(static_cast<std::uint32_t>(array->getSize().getZExtValue()));
            type = array->getElementType();
        }
        object.element = describeType(m_context, type);
        return object;
    }

    void addVariable(const clang::VarDecl& variable, const clang::FunctionDecl* function, bool inMemory) {
        const clang::QualType type = variable.getType();
        if (isHandle(type) || !m_seen.insert(variable.getCanonicalDecl()).second) {
            return;
        }
        Entry entry{.object = describe(variable.getNameAsString(), type, variable.getLocation(), function),
                    .key = variable.getCanonicalDecl(),
                    .initialiser = variable.getAnyInitializer()};
        if (entry.object.space == Space::Global) {
            if (!m_context.getBaseElementType(type).isConstQualified()) {
                throw Untraceable(variable.getLocation(), "a global variable that keeps its value between launches");
            }
            entry.object.space = Space::Constant;
        }
        if (entry.object.space == Space::Constant) {
            entry.object.function.clear();
            if (entry.initialiser == nullptr) {
                throw Untraceable(variable.getLocation(), "a constant with no value");
            }
        }
        if (inMemory || entry.object.space != Space::Private || type->isAggregateType()) {
            entry.object.kind = Object::Kind::Declared;
        }
        entry.alignment = std::max<std::uint64_t>(leastAlignment, m_context.getDeclAlign(&variable).getQuantity());
        m_entries.push_back(std::move(entry));
    }

    /// Constants at program scope, and strings, are objects only if they are used.
    void addConstant(const clang::Stmt& node) {
        if (const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(&node)) {
            if (const clang::VarDecl* variable = variableNamedBy(*reference)) {
                addVariable(*variable, nullptr, true);
            }
        } else if (const auto* text = llvm::dyn_cast<clang::StringLiteral>(&node)) {
            Object object = describe(m_program.textOf(*text), text->getType(), text->getBeginLoc(), nullptr);
            object.kind = Object::Kind::Declared;
            object.space = Space::Constant;
            m_entries.push_back({.object = std::move(object), .key = text, .initialiser = text});
        }
    }

    const ParsedProgram& m_program;
    const clang::ASTContext& m_context;
    std::vector<Entry> m_entries;
    VariableSet m_seen;
};

void surveyPointers(const ProgramMap& map, Survey& survey) {
    for (const clang::FunctionDecl* function : survey.functions) {
        const PointerOrigins origins = pointerOriginsIn(*function);
        survey.confiningStructs.insert(origins.structs.begin(), origins.structs.end());
        for (const clang::VarDecl* variable : origins.variables) {
            if (!isHandle(variable->getType()) && map.objects[survey.objectOf(*variable)].space == Space::Private) {
                survey.pointedAt.insert(survey.objectOf(*variable));
            }
        }
    }
    for (ObjectId object(map.memoryObjects); object < map.objects.endKey(); ++object) {
        if (!survey.confiningStructs.empty() && map.objects[object].element.shape == ValueType::Shape::Pointer) {
            survey.fieldSlots.emplace(object, survey.fieldSlots.size());
        }
    }
    survey.arena.hasLifetimes = !survey.pointedAt.empty();
    survey.arena.fieldSlots = survey.fieldSlots.size();
}

} // namespace

Survey surveyProgram(const ParsedProgram& program, const std::vector<const clang::FunctionDecl*>& kernels,
                     const std::vector<ImageUse>& images, ProgramMap& map) {
    CallTree calls;
    Surveyor surveyor(program);
    for (const clang::FunctionDecl* kernel : kernels) {
        calls.add(*kernel);
        surveyor.addArguments(*kernel, images);
    }
    if (calls.recursion != nullptr) {
        // Compilers accept it, and the device then hangs or crashes.
        const Diagnostic error = program.diagnosticAt(calls.recursion->getExprLoc(),
                                                      "OpenCL C does not allow recursion. Write this as a loop.");
        throw BuildError(fmt::format("{}:{}:{}: {}", error.fileName, error.line, error.column, error.message), {error});
    }
    for (const clang::FunctionDecl* function : calls.functions) {
        surveyor.addFunction(*function);
    }

    Survey survey{.functions = calls.functions};
    surveyor.number(survey, map);
    surveyPointers(map, survey);
    return survey;
}

} // namespace lanescope::instrumenter
