#pragma once

#include "core/experiment/experiment.h"

/// An experiment file as plain values, for the planner to run and for a form to edit. docs/experiments.md says what
/// each key means. An empty text or list is a key that was left out.
namespace lanescope::spec {

inline constexpr int formatVersion = 1;

/// Where something was written, as "sum.toml:12". It is no part of the meaning, so all places are equal.
struct Place {
    std::string text;

    [[nodiscard]] std::string file() const { return text.substr(0, text.rfind(':')); }
    bool operator==(const Place&) const { return true; }
};

/// A value as written: an expression, a name, or words with "{expressions}" in them.
struct Text {
    std::string text;
    Place place;

    Text() = default;
    Text(std::string written, Place where = {}) : text(std::move(written)), place(std::move(where)) {}
    Text(const char* written) : text(written) {}

    [[nodiscard]] bool empty() const { return text.empty(); }
    bool operator==(const Text&) const = default;
};

struct Source {
    /// Relative to the experiment's folder, or absolute.
    std::filesystem::path file;
    Text when;
    /// `T` and `combine` from this file on, where they differ from the parameters.
    Text type;
    Text op;
    /// Definitions that are never stepped into.
    bool library = false;
    /// It begins a program of its own, which sees nothing of the files before it and has these -D options.
    bool startsProgram = false;
    std::vector<Text> options;
    /// Likewise, but it is linked with the program before it.
    bool startsUnit = false;

    bool operator==(const Source&) const = default;
};

struct Variable {
    std::string name;
    std::string label;
    Parameter::Kind kind = Parameter::Kind::Integer;
    Text value;
    std::vector<std::string> choices;
    Text min;
    Text max;
    /// Replaces `value` unless the user has chosen one.
    Text fit;
    Place place;

    bool operator==(const Variable&) const = default;
};

/// Numbers that are listed, read from a file or generated.
struct Data {
    std::optional<Text> values;
    std::filesystem::path file;
    Text column;
    Text pattern;
    Text seed;
    Text size;
    Text type;
    /// The two ends of the range in which generated values fall.
    std::vector<Text> range;
    /// Slowest first.
    std::vector<Text> shape;
    Text channels;

    bool operator==(const Data&) const = default;
};

struct UserInput {
    /// The buffer that holds it.
    std::string buffer = "input";
    /// What is used until the user chooses.
    Data data;
    std::vector<Text> allowed;
    Text why;
    Place place;

    bool operator==(const UserInput&) const = default;
};

struct Storage {
    std::string name;
    Data data;
    Text fill;
    /// What each cell of the fill adds to the one before.
    Text step;
    /// The values are repeated or cut to the size.
    bool repeat = false;
    bool readOnly = false;
    bool writeOnly = false;
    Place place;

    bool operator==(const Storage&) const = default;
};

/// A name with a number or a buffer; for a vector, a struct or an image, with several.
struct Binding {
    std::string name;
    std::vector<Text> values;

    bool operator==(const Binding&) const = default;
};

/// The host writes, fills or copies into a buffer.
struct Write {
    /// Has the buffer's name. Its size counts the elements written.
    Storage contents;
    Text first;
    /// The buffer to copy from, and where in it.
    Text from;
    Text fromFirst;

    bool operator==(const Write&) const = default;
};

/// Launches a kernel, writes to a buffer, calls a routine, or runs the steps inside it.
struct Step {
    Text kernel;
    Text call;
    std::vector<Step> steps;

    Text label;
    /// One entry for each dimension.
    std::vector<Text> items;
    std::vector<Text> groups;
    std::vector<Text> groupSize;
    std::vector<Text> offset;
    std::vector<Storage> buffers;
    std::vector<Binding> arguments;

    Text when;
    std::vector<Binding> let;
    Text repeatWhile;
    Text repeatUntil;
    std::vector<Binding> next;
    Place place;
    std::optional<Write> write;
    /// The launch only makes data for the others, and is neither shown nor timed.
    bool isSetup = false;
    /// Numbers that the host reads after the launch, each from the first cell of a buffer.
    std::vector<Binding> read;
    Text markedBit = {};

    bool operator==(const Step&) const = default;
};

struct Routine {
    std::string name;
    std::vector<Step> steps;
    Place place;

    bool operator==(const Routine&) const = default;
};

struct Result {
    /// Empty for the last buffer that the last launch could write.
    Text buffer;
    Text first;
    Text length;
    /// A buffer whose first element is the length.
    Text count;

    bool operator==(const Result&) const = default;
};

struct Reference {
    /// A key of referenceKinds().
    Text kind;
    std::map<std::string, Text> options;
    /// For the kind "kernel".
    Step launch;

    bool operator==(const Reference&) const = default;
};

struct PlacedCaption : Caption {
    Place place;

    bool operator==(const PlacedCaption&) const = default;
};

struct PlacedFold : FoldRule {
    Place place;

    bool operator==(const PlacedFold&) const = default;
};

/// What a captured program found in a buffer, just after a launch or just before one. Launches count from 1.
struct Read {
    Text buffer;
    Text after;
    Text before;
    Text first;
    Data data;

    bool operator==(const Read&) const = default;
};

struct ReadBack {
    std::string device;
    /// Of the run that was captured. No other is held to the reads.
    std::string fingerprint;
    std::vector<Read> reads;

    bool operator==(const ReadBack&) const = default;
};

struct Limit {
    Text require;
    Text message;
    Text see;

    bool operator==(const Limit&) const = default;
};

/// One case for each choice of a size, a seed and a value of each parameter; or listed values in place of the first
/// two.
struct Cases {
    std::vector<Text> sizes;
    std::vector<Text> seeds;
    Text pattern;
    /// Takes the place of the input's own.
    std::vector<Text> range;
    std::vector<Text> values;
    std::vector<Binding> parameters;
    /// Of each of them, in a grade.
    Text weight;
    Place place;

    bool operator==(const Cases&) const = default;
};

struct Budget {
    Text measure;
    Text atMost;
    Text when;
    /// As the student reads it: "at most 2n additions".
    std::string text;
    /// The share of a case's points that is lost by exceeding it.
    Text penalty;

    bool operator==(const Budget&) const = default;
};

/// docs/exercises.md says what each key means.
struct Exercise {
    std::string task;
    std::string hint;
    /// The file of one of the sources.
    std::filesystem::path starter;
    /// It need not exist, so that an exercise can be handed out without it.
    std::filesystem::path solution;
    std::vector<Cases> cases;
    std::vector<Budget> budgets;
    Text points;

    bool operator==(const Exercise&) const = default;
};

struct View {
    Text warpWidth;
    Text banks;
    Text overlay;
    /// Buffers whose values are written in binary, and with how many digits.
    std::vector<Text> binary;
    Text digits;

    bool operator==(const View&) const = default;
};

/// The point that a run at the defaults makes, on any device.
struct Claim {
    Text text;
    Text require;
    /// Only steps of statements that contain this are counted.
    Text statement;
    /// The lesson whose figures `require` has as `other.NAME`.
    Text against;

    bool operator==(const Claim&) const = default;
};

struct Definition {
    std::string title;
    std::string explanation;
    Text twin;
    bool isPitfall = false;
    std::vector<Source> sources;
    std::vector<Text> options;
    Text subGroupWidth;
    std::vector<Variable> parameters;
    std::optional<UserInput> input;
    std::vector<Limit> limits;
    std::vector<Storage> buffers;
    std::vector<Step> steps;
    std::vector<Routine> routines;
    Result result;
    std::optional<Reference> reference;
    std::vector<PlacedCaption> captions;
    std::vector<PlacedFold> folds;
    std::optional<Exercise> exercise;
    std::optional<ReadBack> readBack;
    /// Numbers that follow from the parameters and the input, in order.
    std::vector<Binding> let;
    Text schedule = {};
    View view = {};
    std::vector<Claim> claims = {};

    bool operator==(const Definition&) const = default;
};

/// The kinds of reference, each with the options it takes.
const std::map<std::string, std::vector<std::string>>& referenceKinds();

/// Throws InputError, with the place in front of the message.
[[noreturn]] void refuse(const Place& place, const std::string& message);

/// Every step, however deep, in the passes and in the routines.
std::vector<const Step*> stepsOf(const Definition& definition);

/// Every step that launches a kernel.
std::vector<const Step*> launchesOf(const Definition& definition);

} // namespace lanescope::spec
