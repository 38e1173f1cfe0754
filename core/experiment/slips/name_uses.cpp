#include "core/experiment/slips/name_uses.h"

#include "core/base/ascii.h"

#include <algorithm>

namespace lanescope::spec {
namespace {

class NameCollector {
public:
    explicit NameCollector(const std::vector<KernelSignature>& kernels) : m_kernels(kernels) {}

    NameSet names{"type", "op", "keep", "operations"};
    /// A launch names its kernel by a parameter, or one from a source that is now left out.
    bool hasUnknownKernel = false;

    void expressions(const std::vector<Text>& texts) {
        for (const Text& text : texts) {
            addNamesIn(text.text, names);
        }
    }

    /// Only what stands in braces is read.
    void words(std::string_view text) {
        std::size_t depth = 0;
        for (auto brace = text.find('{'); brace != std::string_view::npos; brace = text.find_first_of("{}")) {
            if (depth > 0) {
                addNamesIn(text.substr(0, brace), names);
            }
            depth = text[brace] == '{' ? depth + 1 : depth - std::min<std::size_t>(depth, 1);
            text.remove_prefix(brace + 1);
        }
    }

    void words(const std::vector<Text>& texts) {
        for (const Text& text : texts) {
            words(text.text);
        }
    }

    void data(const Data& contents) {
        expressions({contents.seed, contents.size, contents.channels});
        expressions(contents.shape);
        expressions(contents.range);
        words({contents.pattern, contents.type});
        if (contents.values) {
            words(contents.values->text);
        }
    }

    void storage(const Storage& buffer) {
        data(buffer.data);
        expressions({buffer.fill, buffer.step});
    }

    void step(const Step& pass) {
        expressions({pass.call, pass.when, pass.repeatWhile, pass.repeatUntil, pass.markedBit});
        words({pass.kernel, pass.label});
        for (const auto* extent : {&pass.items, &pass.groups, &pass.groupSize, &pass.offset}) {
            expressions(*extent);
        }
        for (const auto* bindings : {&pass.arguments, &pass.let, &pass.next, &pass.read}) {
            for (const Binding& binding : *bindings) {
                expressions(binding.values);
            }
        }
        for (const Storage& buffer : pass.buffers) {
            storage(buffer);
        }
        if (pass.write) {
            storage(pass.write->contents);
            expressions({pass.write->contents.name, pass.write->first, pass.write->from, pass.write->fromFirst});
        }
        if (!pass.kernel.empty()) {
            launch(pass);
        }
    }

    void reference(const Reference& judge, const std::optional<UserInput>& input) {
        for (const auto& [key, value] : judge.options) {
            addNamesIn(value.text, names);
        }
        for (const std::string& name : parametersTakenBy(judge)) {
            names.insert(name);
        }
        if (judge.kind.text != "kernel" && !judge.options.contains("of")) {
            names.insert(input ? input->buffer : "input");
        }
    }

    void exercise(const Exercise& task) {
        for (const Cases& cases : task.cases) {
            expressions(cases.range);
        }
        for (const Budget& budget : task.budgets) {
            expressions({budget.atMost, budget.when});
        }
    }

private:
    /// What a launch takes by name, for lack of a key.
    void launch(const Step& pass) {
        if (pass.items.empty() && pass.groups.empty()) {
            names.insert("n");
        }
        if (pass.groupSize.empty()) {
            names.insert("group_size");
        }
        const auto kernel = std::ranges::find(m_kernels, pass.kernel.text, &KernelSignature::name);
        if (kernel == m_kernels.end()) {
            hasUnknownKernel = true;
            return;
        }
        for (const KernelParameter& parameter : kernel->parameters) {
            if (parameter.kind != KernelParameter::Kind::Local &&
                std::ranges::count(pass.arguments, parameter.name, &Binding::name) == 0) {
                names.insert(parameter.name);
            }
        }
    }

    const std::vector<KernelSignature>& m_kernels;
};

} // namespace

void addNamesIn(std::string_view text, NameSet& names) {
    const auto belongs = [](char each) { return each == '_' || isDigit(each) || isAsciiLetter(each); };
    while (!text.empty()) {
        const auto name = text.substr(0, std::ranges::find_if_not(text, belongs) - text.begin());
        if (!name.empty() && !isDigit(name.front())) {
            names.emplace(name);
        }
        text.remove_prefix(std::max<std::size_t>(name.size(), 1));
    }
}

bool isMisspeltAs(std::string_view meant, std::string_view written) {
    std::string first = inLowerCase(std::string(meant));
    std::string second = inLowerCase(std::string(written));
    const auto [firstRest, secondRest] = std::ranges::mismatch(first, second);
    first.erase(first.begin(), firstRest);
    second.erase(second.begin(), secondRest);
    while (!first.empty() && !second.empty() && first.back() == second.back()) {
        first.pop_back();
        second.pop_back();
    }
    const bool isSwap = first.size() == 2 && std::equal(first.rbegin(), first.rend(), second.begin(), second.end());
    return written.size() >= 3 && std::ranges::none_of(first + second, isDigit) &&
           (isSwap || (first.size() <= 1 && second.size() <= 1));
}

std::string adviceToRespell(const std::string& meant) {
    return " Should it be " + meant + "? If not, remove it.";
}

std::vector<std::string> parametersTakenBy(const Reference& reference) {
    std::vector<std::string> taken;
    const auto kind = referenceKinds().find(reference.kind.text);
    for (const char* key : {"op", "mode", "bins", "function", "a", "b"}) {
        if (kind != referenceKinds().end() && std::ranges::count(kind->second, key) > 0 &&
            !reference.options.contains(key)) {
            taken.emplace_back(key);
        }
    }
    return taken;
}

NameSet namesReadBy(const Definition& definition, const std::vector<KernelSignature>& kernels,
                    const std::vector<SourceFile>& sources) {
    NameCollector read(kernels);
    for (const Source& source : definition.sources) {
        read.expressions({source.when});
        read.words({source.type, source.op});
        read.words(source.options);
    }
    read.words(definition.options);
    const Result& result = definition.result;
    read.expressions({definition.subGroupWidth, result.buffer, result.first, result.length, result.count});
    for (const Variable& variable : definition.parameters) {
        read.expressions({variable.min, variable.max, variable.fit});
    }
    for (const Binding& binding : definition.let) {
        read.expressions(binding.values);
    }
    if (definition.input) {
        read.data(definition.input->data);
        read.expressions(definition.input->allowed);
        read.words(definition.input->why.text);
    }
    for (const Limit& limit : definition.limits) {
        read.expressions({limit.require});
        read.words(limit.message.text);
    }
    for (const Storage& storage : definition.buffers) {
        read.storage(storage);
    }
    for (const Step* step : stepsOf(definition)) {
        read.step(*step);
    }
    if (definition.reference) {
        read.reference(*definition.reference, definition.input);
        read.step(definition.reference->launch);
    }
    for (const Caption& caption : definition.captions) {
        read.words({Text(caption.text), Text(caption.row)});
    }
    for (const FoldRule& fold : definition.folds) {
        read.words({Text(fold.text), Text(fold.row)});
    }
    read.expressions({definition.view.warpWidth, definition.view.banks, definition.view.digits});
    for (const Claim& claim : definition.claims) {
        read.expressions({claim.require});
    }
    if (definition.exercise) {
        read.exercise(*definition.exercise);
    }
    for (std::size_t index = 0; read.hasUnknownKernel && index < sources.size(); ++index) {
        addNamesIn(sources[index].text, read.names);
    }
    return std::move(read.names);
}

} // namespace lanescope::spec
