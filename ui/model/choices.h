#pragma once

#include "core/base/files_read.h"
#include "core/engine/run_failure.h"
#include "core/experiment/experiment.h"
#include "core/recording/recording.h"
#include "ui/model/messages.h"

namespace lanescope {

/// The experiment that the user has opened, with its parameters and input.
class Choices : public QObject {
    Q_OBJECT

public:
    explicit Choices(Messages* messages) : m_messages(messages) {}

    [[nodiscard]] const std::optional<Experiment>& experiment() const { return m_experiment; }
    [[nodiscard]] const Settings& settings() const { return m_settings; }
    /// A .lanescope file is open, so nothing runs.
    [[nodiscard]] bool isReplay() const { return m_experiment && m_experiment->origin == Origin::Recording; }
    /// Empty until the program has compiled.
    [[nodiscard]] const std::vector<KernelSignature>& kernels() const { return m_kernels; }
    /// The experiment with the user's choices as its defaults. Throws InputError.
    [[nodiscard]] spec::Definition definition() const;
    [[nodiscard]] std::vector<Parameter> parameters() const;
    /// What the user set, or else what the experiment chose.
    [[nodiscard]] std::string valueOf(const Parameter& parameter) const;
    [[nodiscard]] std::optional<Input> input() const;
    /// The input as it was loaded, once it has been.
    [[nodiscard]] const std::optional<Array>& inputValues() const { return m_inputValues; }
    [[nodiscard]] const ArrayShape& inputShape() const { return m_inputShape; }

    /// The buffers besides the input that start with data, and so can be given a file.
    [[nodiscard]] std::vector<std::string> otherInputBuffers() const;

    /// A lesson's id or a file. If it cannot be opened, the present experiment stays.
    void open(const std::string& target, const std::optional<Settings>& settings = {});
    /// The same, but a lesson stays in OpenCL C, as a lecture's stop runs it.
    void openAsWritten(const std::string& target, const Settings& settings);
    /// The same experiment with other files or passes. Without `settings`, those that still apply stay.
    void reopen(Experiment experiment, const std::optional<Settings>& settings = {});
    /// The same experiment with other text in its sources.
    void revise(Experiment experiment);
    /// For the lesson that is open, and those opened from now on.
    void setLessonsInCuda(bool wanted);
    void setParameter(const std::string& name, const std::string& value);
    /// Nothing stands for the experiment's own input.
    void setInput(std::optional<Input> input);
    /// Nothing stands for the buffer's own contents.
    void setBufferInput(const std::string& buffer, std::optional<Input> input);
    /// Of the input, if that is a file.
    void setInputColumn(const std::string& column);
    void setInputCell(std::size_t index, const std::string& text);
    /// No name stands for the result, and no expectation for the experiment's own reference.
    void setExpectation(const std::string& buffer, std::optional<Expectation> expectation);
    void setSchedule(Schedule schedule);
    void setSettings(Settings settings);
    void resetSettings() { setSettings({}); }

    // What only running them, or reading a recording, tells of the choices.
    void learnFrom(const Recording& recording);
    /// It shows with the recording that follows.
    void learnGuess(std::shared_ptr<const bare::Guess> guess, const std::vector<KernelSignature>& kernels);
    void learnKernels(std::vector<KernelSignature> kernels);
    void learnExplanation(const std::string& explanation);

signals:
    /// An experiment is about to be opened that does not go on from the present one.
    void startedOver();
    /// An experiment was opened or reopened.
    void opened();
    /// What was to be opened is a lecture, and a sound one.
    void lectureChosen(const std::string& target);
    /// The first experiment could not be opened, so there is none.
    void refused(const lanescope::RunFailure& failure);
    /// The user wants something else run.
    void chosen();
    /// That, or more is known of the parameters and the input.
    void changed();

private:
    void announce();
    [[nodiscard]] Experiment fitted() const;

    Messages* m_messages;
    std::optional<Experiment> m_experiment;
    /// Since the experiment was opened.
    std::unique_ptr<FilesRead> m_filesRead;
    bool m_lessonsInCuda = false;
    Settings m_settings;
    std::vector<KernelSignature> m_kernels;
    /// What the latest run fitted to a bare kernel, and the input that goes with it.
    std::shared_ptr<const bare::Guess> m_guess;
    std::optional<Input> m_ownInput;
    /// The parameters' values in the latest run of this experiment.
    std::map<std::string, std::string> m_valuesUsed;
    std::optional<Array> m_inputValues;
    ArrayShape m_inputShape;
};

} // namespace lanescope
