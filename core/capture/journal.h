#pragma once

#include "core/capture/selection.h"
#include "core/program/image.h"

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <variant>
#include <vector>

/// What the capture layer or the CUDA runtime leaves in the folder that `folderVariable` names. The folder holds the
/// Instructions. Each process adds two files, whose names sort by the time it first used OpenCL:
///   NAME.entries  one Entry after another, each written before the driver sees the call
///   NAME.data     a Tally, and from `firstDataPosition` on the bytes that Writes refer to
namespace lanescope::journal {

inline constexpr auto folderVariable = "LANESCOPE_CAPTURE_JOURNAL";
inline constexpr auto instructionsFile = "instructions";
inline constexpr auto entriesExtension = ".entries";
inline constexpr auto dataExtension = ".data";

struct Instructions {
    LaunchSelection selection;
    /// The name of the device that stands in for a GPU where there is none.
    std::string standIn;
    /// It calls itself a GPU even before the program has asked for one.
    bool posesFromStart = false;
    /// For a CUDA program: the device as the user chose it, and the options for its sources.
    std::string device;
    std::vector<std::string> buildOptions;
};

/// It is rewritten in place, which needs no more room on the disk.
struct Tally {
    /// All so far, captured or not.
    std::uint64_t launches = 0;
    /// The `errno` of a write to either file that failed. The journal is then of no use.
    std::int64_t writeError = 0;
    /// The program asked what type a device is, and none is a GPU.
    bool sawNoGpu = false;
    bool madeContext = false;
    std::array<char, 238> lastKernel{};
};
inline constexpr std::uint64_t firstDataPosition = sizeof(Tally);

/// Buffers and programs are numbered from 1.
using Id = std::uint32_t;

/// A program has several units if it was linked.
struct Unit {
    std::string text;
    std::string options;
    /// The working folder when it was compiled.
    std::string folder;
    /// Those given to clCompileProgram, by name.
    std::map<std::string, std::string> headers;
    /// For a CUDA source: its file's name, and its options, which need no splitting.
    std::string name;
    std::vector<std::string> words;

    bool operator==(const Unit&) const = default;
};

struct Program {
    Id id = 0;
    std::vector<Unit> units;
    /// When it was made, as a count of the file system's clock.
    std::int64_t time = std::filesystem::file_time_type::clock::now().time_since_epoch().count();
};

/// Of a buffer that holds a 2-D image, row after row. The width is zero for any other.
struct Image {
    std::uint64_t width = 0;
    std::uint64_t height = 0;
    ImageFormat format;
};

struct Buffer {
    Id id = 0;
    std::uint64_t bytes = 0;
    bool readOnly = false;
    bool writeOnly = false;
    /// For a sub-buffer. Only a launch names one: other entries name the parent.
    Id parent = 0;
    std::uint64_t origin = 0;
    Image image;
};

/// Bytes of a buffer.
struct Region {
    Id buffer = 0;
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
};

struct Write {
    Region target;
    std::uint64_t dataPosition = 0;
    /// Fewer than the target's for a pattern that repeats.
    std::uint64_t dataBytes = 0;
};

struct Copy {
    Region target;
    Region source;
};

struct Read {
    /// The buffer is 0 if no captured launch has had a part in it.
    Region source;
    /// Something that is not in the journal had changed it.
    bool isStale = false;
    /// That of its ReadBack, which follows once the device has done the read. Zero if there will be none.
    Id number = 0;
};

/// The bytes that a Read found.
struct ReadBack {
    Id number = 0;
    Write found;
};

struct Argument {
    std::uint64_t size = 0;
    /// Empty for local memory.
    std::string value;
    /// Set if the value is a buffer's handle.
    Id buffer = 0;
    SamplerArgument sampler;
    /// How many bytes into the buffer a CUDA pointer points.
    std::uint64_t offset = 0;
};

using Sizes = std::array<std::size_t, 3>;

struct Launch {
    std::uint64_t number = 0;
    Id program = 0;
    std::string kernel;
    std::string device;
    std::uint32_t dimensions = 1;
    Sizes global{1, 1, 1};
    Sizes local{1, 1, 1};
    Sizes offset{};
    bool driverChoseGroups = false;
    std::map<std::uint32_t, Argument> arguments;
};

/// The driver refused the call behind the entries at these positions.
struct Refusal {
    std::uint64_t first = 0;
    std::uint64_t count = 0;
};

/// A sentence for the user.
struct Remark {
    std::string text;
};

using Entry = std::variant<Program, Buffer, Write, Copy, Read, ReadBack, Launch, Refusal, Remark>;

} // namespace lanescope::journal
