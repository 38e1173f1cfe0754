#include "core/instrument/parse/survey.h"

#include "core/instrument/parse/plain_uses.h"
#include "core/instrument/parse/pointer_origins.h"
#include "core/instrument/parse/type_model.h"
#include "core/program/log_format.h"
#include "core/program/stored_pointers.h"

#include <clang/AST/Attr.h>
#include <clang/Analysis/Analyses/UninitializedValues.h>
#include <clang/Analysis/AnalysisDeclContext.h>
#include <fmt/format.h>

namespace lanescope::instrumenter {
namespace {

using VariableSet = std::set<const clang::VarDecl*>;

/// So that a `char` array may be read as a vector of wider numbers, as it may where the compiler places it.
constexpr std::uint64_t leastAlignment = 16;

/// Variables that are used in any way but being read, or assigned whole.
VariableSet usedByAddress(const clang::FunctionDecl& function, const PlainUses& uses) {
    VariableSet found;
    forEachNode(function, [&](const clang::Stmt& node) {
        const auto* reference = llvm::dyn_cast<clang::DeclRefExpr>(&node);
        if (reference != nullptr && !uses.contains(node) && !reference->getDecl()->getType()->isReferenceType()) {
            found.insert(variableNamedBy(*reference));
        }
    });
    return found;
}

bool needsDestroying(clang::QualType type) {
    const clang::CXXRecordDecl* record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (record == nullptr || !record->hasDefinition() || record->hasTrivialDestructor()) {
        return false;
    }
    const clang::CXXDestructorDecl* destructor = record->getDestructor();
    const auto hasWork = [](const auto& part) { return needsDestroying(part->getType()); };
    return (destructor != nullptr && destructor->isUserProvided() && !destructor->hasTrivialBody()) ||
           std::any_of(record->field_begin(), record->field_end(), hasWork) ||
           std::ranges::any_of(record->bases(), [&](const clang::CXXBaseSpecifier& base) { return hasWork(&base); });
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
        const std::vector<KernelInput> inputs = inputsOf(kernel);
        for (std::uint32_t position = 0; position < inputs.size(); ++position) {
            const KernelInput& input = inputs[position];
            for (const ImageUse& use : images) {
                if (use.kernel == kernel.getNameAsString() && use.parameter == position && input.type->isImageType()) {
                    addImage(*kernel.getParamDecl(position), use);
                }
            }
            if (input.kind != KernelInput::Kind::Value) {
                addMemory(kernel, input, position);
            }
        }
    }

    void addMemory(const clang::FunctionDecl& kernel, const KernelInput& input, std::uint32_t position) {
        const clang::SourceLocation location = input.variable->getLocation();
        if (m_program.isCuda() && input.space != Space::Local && holdsPointers(input.type)) {
            if (!m_context.Idents.get(storedPointersMacro).hasMacroDefinition()) {
                throw Untraceable(location, fmt::format("the pointers that lie in {} unless host code sets them. Run "
                                                        "main, or capture the program",
                                                        input.name));
            }
            m_hasStoredPointers = true;
        }
        if (const clang::Expr* initialiser = initialiserOf(*input.variable);
            initialiser != nullptr && input.kind == KernelInput::Kind::Memory) {
            // It says why, if the host cannot be told the value.
            constantBytes(m_context, *initialiser);
        }
        Object object = describe(input.name, input.type, location, &kernel);
        object.kind = Object::Kind::Argument;
        object.space = input.space;
        object.element = describeType(m_context, m_context.getBaseElementType(input.type));
        object.parameter = position;
        object.bytes = 0;
        if (input.kind != KernelInput::Kind::Memory) {
            object.extents.clear();
        }
        m_entries.push_back({.object = std::move(object), .kernel = &kernel});
    }

    [[nodiscard]] bool hasStoredPointers() const { return m_hasStoredPointers; }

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
                             .image = &parameter});
    }

    void addFunction(const clang::FunctionDecl& function) {
        const PlainUses uses = plainUsesIn(function);
        VariableSet inMemory = usedByAddress(function, uses);
        inMemory.merge(possiblyUnset(function));
        for (const clang::VarDecl* parameter : m_program.parametersOf(function)) {
            addVariable(*parameter, &function, inMemory.contains(parameter));
        }
        for (const clang::VarDecl* variable : variablesDeclaredIn(function)) {
            if (!isFoldedConstant(*variable)) {
                addVariable(*variable, &function, inMemory.contains(variable));
            }
        }
        forEachNode(function, [&](const clang::Stmt& node) {
            if (const auto* expression = llvm::dyn_cast<clang::Expr>(&node)) {
                addOutsider(*expression, uses);
                addTemporary(*expression, uses, function);
            }
        });

        if (!function.getReturnType()->isVoidType()) {
            Object result = describe(m_program.nameOf(function) + "()", function.getReturnType(),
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
            if (entry.image != nullptr) {
                survey.images.emplace(entry.image, id);
                if (std::ranges::count(survey.pixelTypes, entry.object.element) == 0) {
                    survey.pixelTypes.push_back(entry.object.element);
                }
            } else if (entry.kernel != nullptr) {
                survey.arguments[{entry.kernel, entry.object.parameter}] = id;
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
        const clang::ParmVarDecl* image = nullptr;
        /// Whose argument it is.
        const clang::FunctionDecl* kernel = nullptr;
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
        object.function = function == nullptr ? "" : m_program.nameOf(*function);
        type = heldType(m_context, type);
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
        if (isHandle(type) || isStateless(type) || isGivenMemory(variable) ||
            !m_seen.insert(variable.getCanonicalDecl()).second) {
            return;
        }
        Entry entry{.object = describe(variable.getNameAsString(), type, variable.getLocation(), function),
                    .key = variable.getCanonicalDecl(),
                    .initialiser = variable.getAnyInitializer()};
        entry.object.space = isGivenValue(variable) ? Space::Private : spaceOf(variable);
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
        if (inMemory || variable.hasGlobalStorage() || entry.object.space != Space::Private || isCompound(type)) {
            entry.object.kind = Object::Kind::Declared;
        }
        entry.alignment = std::max<std::uint64_t>(leastAlignment, m_context.getDeclAlign(&variable).getQuantity());
        m_entries.push_back(std::move(entry));
    }

    /// A number that needs an object only if its address is taken.
    [[nodiscard]] bool isFoldedConstant(const clang::VarDecl& variable) const {
        return m_program.isCuda() && variable.hasGlobalStorage() && variable.getType().isConstQualified() &&
               !isCompound(variable.getType()) && variable.getAnyInitializer() != nullptr;
    }

    /// A value that something takes the address of needs memory, and so does one that a constructor builds.
    void addTemporary(const clang::Expr& value, const PlainUses& uses, const clang::FunctionDecl& function) {
        const std::optional<Invocation> call = invocationOf(value);
        const bool isFromLibrary = call && call->callee != nullptr && isLibrary(*call->callee) && value.isGLValue() &&
                                   value.getType().isConstQualified();
        if (value.isPRValue() && needsDestroying(value.getType())) {
            throw Untraceable(value.getExprLoc(), "a destructor that does something");
        }
        if ((!isFromLibrary && !llvm::isa<clang::MaterializeTemporaryExpr>(value) &&
             ownConstructionOf(value) == nullptr) ||
            uses.contains(value) || isStateless(value.getType()) || !m_temporaries.insert(&value).second) {
            return;
        }
        Object object = describe(m_program.textOf(value), value.getType(), value.getBeginLoc(), &function);
        object.kind = Object::Kind::Declared;
        m_entries.push_back({.object = std::move(object), .key = &value});
    }

    /// Variables at program scope, and strings, are objects only if they are used.
    void addOutsider(const clang::Expr& node, const PlainUses& uses) {
        if (const clang::VarDecl* variable = variableNamedBy(node)) {
            const bool isRead = uses.read.contains(&node);
            if (isGivenValue(*variable) && !isRead && !variable->hasAttr<clang::CUDAConstantAttr>()) {
                throw Untraceable(node.getExprLoc(), "a __device__ pointer that a kernel may change");
            }
            if (variable->hasGlobalStorage() && !(isRead && isFoldedConstant(*variable))) {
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
    std::set<const clang::Expr*> m_temporaries;
    bool m_hasStoredPointers = false;
};

void surveyPointers(const ProgramMap& map, Survey& survey) {
    for (const clang::FunctionDecl* function : survey.functions) {
        const PointerOrigins origins = pointerOriginsIn(*function);
        survey.confiningStructs.insert(origins.structs.begin(), origins.structs.end());
        for (const clang::VarDecl* variable : origins.variables) {
            const Object* object = survey.hasObject(*variable) ? &map.objects[survey.objectOf(*variable)] : nullptr;
            if (object != nullptr && object->space == Space::Private && !variable->getType()->isReferenceType()) {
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
    if (calls.recursion != nullptr && program.isCuda()) {
        throw Untraceable(calls.recursion->getExprLoc(), "recursion");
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
    for (const clang::VarDecl* variable : variablesOf(calls)) {
        if (isGivenMemory(*variable)) {
            survey.givenSlots.emplace(memoryKeyOf(*variable), survey.givenSlots.size());
        }
    }
    survey.arena.givenSlots = survey.givenSlots.size();
    if (surveyor.hasStoredPointers()) {
        survey.relocationSlot = survey.arena.givenSlots++;
    }
    return survey;
}

} // namespace lanescope::instrumenter
