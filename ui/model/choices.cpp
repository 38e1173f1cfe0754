#include "ui/model/choices.h"

#include "core/data/data_file.h"
#include "core/experiment/authoring.h"
#include "core/experiment/bare/proposal.h"
#include "core/experiment/cuda/lesson_in_cuda.h"
#include "core/lecture/lecture.h"
#include "ui/model/settings_transfer.h"

#include <algorithm>

namespace lanescope {
namespace {

/// An edited input is kept as text.
constexpr std::size_t mostEditableValues = std::size_t{1} << 20;

} // namespace

Experiment Choices::fitted() const {
    Experiment experiment = m_experiment.value();
    experiment.guess = m_guess;
    return experiment;
}

spec::Definition Choices::definition() const {
    return withDefaults(definitionOf(fitted(), m_settings, m_kernels),
                        bare::suitedSettings(fitted(), m_settings, m_kernels));
}

std::vector<Parameter> Choices::parameters() const {
    if (!m_experiment || isReplay()) {
        return {};
    }
    return parametersOf(fitted(), m_settings, m_kernels);
}

std::string Choices::valueOf(const Parameter& parameter) const {
    const auto& values = m_settings.parameters.contains(parameter.name) ? m_settings.parameters : m_valuesUsed;
    return values.contains(parameter.name) ? values.at(parameter.name) : parameter.defaultValue;
}

std::optional<Input> Choices::input() const {
    if (m_settings.input || !m_experiment) {
        return m_settings.input;
    }
    return m_guess && m_experiment->proposesLaunch() ? m_ownInput : m_experiment->defaultInput;
}

std::vector<std::string> Choices::otherInputBuffers() const {
    std::vector<std::string> names;
    try {
        for (const spec::Storage& storage :
             m_experiment && !isReplay() ? definition().buffers : std::vector<spec::Storage>()) {
            if (storage.data.values || !storage.data.file.empty() || !storage.data.pattern.empty()) {
                names.push_back(storage.name);
            }
        }
    } catch (const InputError&) {
        // The run says what is wrong, and a file that was given can still be taken back.
        names.clear();
    }
    for (const auto& [name, input] : m_settings.buffers) {
        if (std::ranges::count(names, name) == 0) {
            names.push_back(name);
        }
    }
    return names;
}

void Choices::open(const std::string& target, const std::optional<Settings>& settings) {
    try {
        if (isLecture(target)) {
            emit lectureChosen(openLecture(target).id);
            return;
        }
        auto filesRead = std::make_unique<FilesRead>();
        Experiment experiment = openExperiment(target);
        const bool wantsCuda = m_lessonsInCuda && experiment.origin == Origin::Lesson;
        const std::optional<Experiment> derived = wantsCuda ? inCuda(experiment) : std::nullopt;
        m_filesRead = std::move(filesRead);
        m_valuesUsed.clear();
        emit startedOver();
        reopen(derived.value_or(experiment), settings);
        if (wantsCuda && !derived) {
            m_messages->report("This lesson uses what CUDA lacks or writes differently, so it stays in OpenCL C.");
        }
    } catch (const std::exception& error) {
        if (m_experiment) {
            m_messages->report(error.what());
        } else {
            emit refused(RunFailure::from(error));
        }
    }
}

void Choices::openAsWritten(const std::string& target, const Settings& settings) {
    const bool wasInCuda = std::exchange(m_lessonsInCuda, false);
    open(target, settings);
    m_lessonsInCuda = wasInCuda;
}

void Choices::reopen(Experiment experiment, const std::optional<Settings>& settings) {
    m_settings = settings.value_or(m_experiment ? carriedOver(m_settings, *m_experiment, experiment) : Settings());
    m_experiment = std::move(experiment);
    m_kernels.clear();
    m_guess.reset();
    emit opened();
    announce();
}

void Choices::setLessonsInCuda(bool wanted) {
    if (std::exchange(m_lessonsInCuda, wanted) != wanted && m_experiment && m_experiment->origin == Origin::Lesson) {
        open(std::string(m_experiment->id), Settings(m_settings));
    }
}

void Choices::revise(Experiment experiment) {
    m_experiment = std::move(experiment);
    announce();
}

void Choices::setParameter(const std::string& name, const std::string& value) {
    // A bare file's other parameters are the arguments of the kernel that was chosen before.
    if (name == "kernel") {
        std::erase_if(m_settings.parameters, [this](const auto& setting) {
            return std::ranges::count(m_experiment->parameters, setting.first, &Parameter::name) == 0;
        });
        m_settings.buffers.clear();
        std::erase_if(m_settings.expected, [&](const auto& each) {
            return !each.first.empty() || each.second == Expectation{.part = value};
        });
    }
    m_settings.parameters[name] = value;
    announce();
}

void Choices::setInput(std::optional<Input> input) {
    if (!m_experiment || !m_experiment->defaultInput) {
        m_messages->report("This experiment takes no input. Choose a lesson that does, then give the data again.");
        return;
    }
    m_settings.input = std::move(input);
    announce();
}

void Choices::setBufferInput(const std::string& buffer, std::optional<Input> input) {
    m_settings.buffers.erase(buffer);
    if (input) {
        m_settings.buffers.emplace(buffer, std::move(*input));
    }
    announce();
}

void Choices::setInputColumn(const std::string& column) {
    const std::optional<Input> current = input();
    if (const auto* file = current ? std::get_if<FileInput>(&*current) : nullptr) {
        setInput(FileInput{file->path, column});
    }
}

void Choices::setInputCell(std::size_t index, const std::string& text) {
    if (!m_inputValues || index >= m_inputValues->size()) {
        return;
    }
    m_messages->attempt([&] {
        if (m_inputValues->size() > mostEditableValues) {
            throw InputError("Cells can be edited in inputs of up to 1,048,576 values.");
        }
        setInput(
            TypedInput{toText(m_inputValues->with(index, Scalar::parse(m_inputValues->type(), text))), m_inputShape});
    });
}

void Choices::setExpectation(const std::string& buffer, std::optional<Expectation> expectation) {
    m_settings.expected.erase(buffer);
    if (expectation) {
        m_settings.expected.emplace(buffer, std::move(*expectation));
    }
    announce();
}

void Choices::setSchedule(Schedule schedule) {
    m_settings.schedule = schedule;
    announce();
}

void Choices::setSettings(Settings settings) {
    m_settings = std::move(settings);
    announce();
}

void Choices::announce() {
    m_inputValues.reset();
    emit chosen();
    emit changed();
}

void Choices::learnFrom(const Recording& recording) {
    const auto input = std::ranges::find_if(recording.plan.buffers, &Buffer::isInput);
    m_inputValues = input == recording.plan.buffers.end() ? std::nullopt : input->initial;
    m_inputShape = m_inputValues ? input->shape : ArrayShape();
    m_valuesUsed = recording.plan.words;
    learnKernels(recording.program ? recording.program->kernels : m_kernels);
}

void Choices::learnGuess(std::shared_ptr<const bare::Guess> guess, const std::vector<KernelSignature>& kernels) {
    m_guess = std::move(guess);
    m_kernels = kernels;
    m_ownInput = m_guess ? bare::ownInput(fitted(), m_settings, m_kernels) : std::nullopt;
}

void Choices::learnKernels(std::vector<KernelSignature> kernels) {
    m_kernels = std::move(kernels);
    emit changed();
}

void Choices::learnExplanation(const std::string& explanation) {
    m_experiment.value().explanation = explanation;
    emit opened();
}

} // namespace lanescope
