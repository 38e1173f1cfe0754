#include "core/experiment/reference/file/expected_data.h"

#include "core/base/ascii.h"
#include "core/base/files.h"
#include "core/data/data_file.h"
#include "core/data/image.h"
#include "core/experiment/reference/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

namespace lanescope::spec {
namespace {

ShapedArray loadAsOrWider(const FileInput& file, InputRules rules) {
    for (;;) {
        try {
            return loadShapedInput(file, rules);
        } catch (const MisfitError& error) {
            rules.type = isFloating(error.roomierType()) ? ScalarType::Double : error.roomierType();
        }
    }
}

ShapedArray loadTable(const FileInput& file, const std::string& buffer, const InputRules& rules) {
    try {
        return loadAsOrWider(file, rules);
    } catch (const ColumnChoiceError& error) {
        if (std::ranges::count(error.columns(), buffer) > 0) {
            return loadAsOrWider({file.path, buffer}, rules);
        }
        throw InputError(fmt::format("{0} can be read in several ways: {1}. Say which holds the expected values, as in "
                                     "--expect {0}:{2} or with the reference's `column`.",
                                     file.path.string(), fmt::join(error.columns(), ", "), error.columns().front()));
    }
}

ExpectedData loadImage(const FileInput& file, InputRules rules, std::size_t length) {
    if (const std::string extension = extensionOf(file.path); extension == ".jpg" || extension == ".jpeg") {
        throw InputError(fmt::format("{} is a JPEG, whose levels are not those that were saved. Save the expected "
                                     "image as a PNG.",
                                     file.path.string()));
    }
    ShapedArray image = loadAsOrWider(file, rules);
    for (const std::size_t channels : {3, 4}) {
        if (file.column.empty() && image.values.size() * channels == length) {
            rules.channels = channels;
            image = loadAsOrWider(file, rules);
        }
    }
    bool isDeep = false;
    for (std::size_t index = 0; index < image.values.size() && !isDeep; ++index) {
        isDeep = image.values[index].toDouble() > UINT8_MAX;
    }
    return {.data = image, .white = isDeep ? UINT16_MAX : UINT8_MAX};
}

struct WrittenDecimals {
    int most = 0;
    /// Every number has that many, as with printf's %f.
    bool areFixed = true;
};

/// Zeros at the end of a number count, and only the text has them.
WrittenDecimals decimalsWrittenIn(const std::filesystem::path& path) {
    constexpr std::size_t sampleBytes = std::size_t{1} << 16;
    std::string text = FileReader(path, UINT64_MAX).read(sampleBytes);
    std::erase(text, '\0');
    const bool hasDecimalComma = text.find('.') == std::string::npos;
    std::set<std::ptrdiff_t> counts;
    std::size_t numbers = 0;
    for (auto at = text.begin(); at != text.end(); ++at) {
        const auto end = *at == (hasDecimalComma ? ',' : '.')
                             ? std::find_if_not(at + 1, text.end(), [](char each) { return isDigit(each); })
                             : text.end();
        if (end != text.end()) {
            counts.insert(*end == 'e' || *end == 'E' ? 0 : end - at - 1);
            ++numbers;
        }
    }
    // A few numbers with as many digits may have as many decimals by chance.
    constexpr std::size_t fewestToTell = 16;
    const auto most = static_cast<int>(counts.empty() ? 0 : *counts.rbegin());
    return {most, counts.size() == 1 && most > 0 && numbers >= fewestToTell};
}

/// Calls `use` with each of some thousands of values that are finite and not zero.
void forSomeValues(std::span<const double> values, const std::function<void(double)>& use) {
    constexpr std::size_t mostValues = std::size_t{1} << 14;
    for (std::size_t index = 0; index < values.size(); index += (values.size() / mostValues) | 1U) {
        if (std::isnormal(values[index])) {
            use(values[index]);
        }
    }
}

int leadingPowerOf(double value) {
    return static_cast<int>(std::floor(std::log10(std::abs(value))));
}

/// A table is printed to so many decimals or to so many digits. Its longest numbers tell how many.
void findDigits(ExpectedData& expected, const std::filesystem::path& path) {
    constexpr double firstWithExponent = 1e6;
    int decimals = 0;
    int digits = 0;
    double largest = 0;
    forSomeValues(expected.data.values.as<double>(), [&](double value) {
        std::array<char, 32> text{};
        char* end = std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::scientific).ptr;
        const auto own = static_cast<int>(
            std::count_if(text.data(), std::find(text.data(), end, 'e'), [](char each) { return isDigit(each); }));
        digits = std::max(digits, own);
        decimals = std::max(decimals, own - 1 - leadingPowerOf(value));
        largest = std::max(largest, std::abs(value));
    });
    // Whole numbers are exact, unless they are so long that printf's %g has cut them.
    constexpr int digitsOfPrintf = 6;
    if (decimals == 0) {
        if (largest >= firstWithExponent && digits <= digitsOfPrintf) {
            expected.digits = digitsOfPrintf;
        }
        return;
    }
    const WrittenDecimals written = decimalsWrittenIn(path);
    const int zeros = std::max(written.most - decimals, 0);
    expected.decimals = decimals + zeros;
    expected.digits =
        written.areFixed ? std::max(digits + zeros, leadingPowerOf(largest) + 1 + written.most) : digits + zeros;
}

/// Numbers that all fit a float, and that need most of its bits, were computed in one.
double roundoffOf(const Array& values) {
    bool fit = true;
    bool needMost = false;
    forSomeValues(values.as<double>(), [&](double value) {
        int exponent = 0;
        const double fraction = std::frexp(value, &exponent);
        fit = fit && std::fmod(fraction, 0x1p-24) == 0;
        needMost = needMost || std::fmod(fraction, 0x1p-20) != 0;
    });
    return roundoff(fit && needMost ? ScalarType::Float : ScalarType::Double);
}

} // namespace

double ExpectedData::lostDigitsOf(double value) const {
    const double afterPoint = decimals ? std::pow(10.0, -*decimals) : 0;
    const double inAll = digits && std::isnormal(value) ? std::pow(10.0, leadingPowerOf(value) + 1 - *digits) : 0;
    return std::max(afterPoint, inAll) / 2;
}

ExpectedData loadExpected(const FileInput& file, const std::string& buffer, ScalarType type, std::size_t length) {
    const InputRules rules{.type = isFloating(type) ? ScalarType::Double : type, .takesMatrix = true};
    if (isImageFile(file.path)) {
        return loadImage(file, rules, length);
    }
    ExpectedData expected{loadTable(file, buffer, rules)};
    if (isFloating(type)) {
        expected.roundoff = roundoffOf(expected.data.values);
        if (extensionOf(file.path) != ".npy") {
            findDigits(expected, file.path);
        }
    }
    return expected;
}

} // namespace lanescope::spec
