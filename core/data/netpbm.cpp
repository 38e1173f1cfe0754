#include "core/data/netpbm.h"

#include "core/base/error.h"
#include "core/data/pixel.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace lanescope {
namespace {

class NetpbmReader {
public:
    NetpbmReader(std::string_view bytes, const std::filesystem::path& path)
        : m_rest(bytes.substr(2)), m_path(path), m_isText(bytes[1] <= '3'),
          m_isColour(bytes[1] == '3' || bytes[1] == '6') {}

    ShapedArray read(std::size_t channels) {
        const std::size_t width = takeWritten();
        const std::size_t height = takeWritten();
        const std::size_t pixels = width * height;
        m_maximum = takeWritten();
        require(m_maximum >= 1 && m_maximum <= 0xFFFF, "is damaged: its maximum is not from 1 to 65535");
        require(pixels < m_rest.size(), cutShortImage);
        skipEndOfHeader(pixels);
        const auto fill = [&](std::span<std::byte> bytes) {
            const auto levels = elementsIn<std::uint16_t>(bytes);
            for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
                storePixel(takePixel(), levels.subspan(pixel * channels, channels));
            }
        };
        return {Array::build(ScalarType::UShort, pixels * channels, fill), {{height, width}, channels}};
    }

private:
    static constexpr std::string_view cutShortImage = "is cut short, so a part of the image is missing";

    void require(bool condition, std::string_view problem) const {
        if (!condition) {
            throw InputError(fmt::format("{} {}.", m_path.string(), problem));
        }
    }

    void skipTo(std::size_t position) { m_rest.remove_prefix(std::min(position, m_rest.size())); }

    /// It is one blank by the format, so only the length tells a Windows line end from a first sample of 10.
    void skipEndOfHeader(std::size_t pixels) {
        const std::size_t sampleBytes = pixels * (m_isColour ? 3 : 1) * (m_maximum > 0xFF ? 2 : 1);
        const bool isLineEnd = !m_isText && m_rest.starts_with("\r\n") && m_rest.size() > 1 + sampleBytes;
        m_rest.remove_prefix(isLineEnd ? 2 : 1);
        require(!isLineEnd || m_rest.size() == sampleBytes, "is damaged: it was written as text. Write it as binary");
    }

    std::uint32_t takeWritten() {
        constexpr std::string_view blanks = " \t\r\n\v\f";
        for (skipTo(m_rest.find_first_not_of(blanks)); m_rest.starts_with('#');
             skipTo(m_rest.find_first_not_of(blanks))) {
            skipTo(m_rest.find_first_of("\r\n"));
        }
        require(!m_rest.empty(), cutShortImage);
        std::uint32_t number = 0;
        const auto [end, error] = std::from_chars(m_rest.data(), m_rest.data() + m_rest.size(), number);
        require(error == std::errc(), "is damaged: it holds something other than whole numbers");
        skipTo(end - m_rest.data());
        return number;
    }

    std::uint32_t takeByte() {
        require(!m_rest.empty(), cutShortImage);
        const auto byte = static_cast<unsigned char>(m_rest.front());
        m_rest.remove_prefix(1);
        return byte;
    }

    int takeSample() {
        std::uint32_t sample = m_isText ? takeWritten() : takeByte();
        if (!m_isText && m_maximum > 0xFF) {
            sample = sample << 8U | takeByte();
        }
        require(sample <= m_maximum, "is damaged: a pixel is above its maximum");
        return static_cast<int>(sample);
    }

    Pixel takePixel() {
        const int first = takeSample();
        const auto opaque = static_cast<int>(m_maximum);
        return m_isColour ? Pixel{first, takeSample(), takeSample(), opaque} : Pixel{first, first, first, opaque};
    }

    std::string_view m_rest;
    const std::filesystem::path& m_path;
    bool m_isText;
    bool m_isColour;
    std::uint32_t m_maximum = 0;
};

} // namespace

bool isNetpbm(std::string_view bytes) {
    return bytes.size() > 2 && bytes[0] == 'P' && std::string_view("2356").find(bytes[1]) != std::string_view::npos;
}

ShapedArray readNetpbm(std::string_view bytes, const std::filesystem::path& path, std::size_t channels) {
    return NetpbmReader(bytes, path).read(channels);
}

} // namespace lanescope
