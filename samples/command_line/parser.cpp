#include "command_line/parser.hpp"

#include "command_line/suggestion.hpp"

#include <CLI/CLI.hpp>

namespace strobe::command_line {
namespace {

constexpr std::size_t help_column = 22;

std::string long_name(const Flag& flag) {
    return flag.names.substr(flag.names.rfind("--"));
}

void store_value(const Flag& flag, const std::string& text) {
    // CLI11 gives "true" for a switch that stands alone.
    if (flag.value.placeholder.empty() && text != "true")
        throw CLI::ValidationError(long_name(flag) + " takes no value.");
    if (flag.value.store(text)) return;
    throw CLI::ValidationError(long_name(flag) + " needs " + flag.value.requirement +
                               (text.empty() ? "." : ", not '" + text + "'."));
}

void declare(CLI::App& app, const Syntax& syntax) {
    // The program prints the help, so that a bad flag fails even beside --help.
    app.set_help_flag();
    app.allow_extras()->allow_windows_style_options(false)->footer(syntax.footer);
    app.get_formatter()->column_width(help_column);
    for (const Flag& flag : syntax.flags) {
        const CLI::callback_t store = [&flag](const CLI::results_t& texts) {
            store_value(flag, texts.back());
            return true;
        };
        CLI::Option* option = app.add_option(flag.names, store, flag.help)->trigger_on_parse();
        if (flag.value.placeholder.empty()) {
            option->expected(0);
        } else {
            // If the value were required, CLI11 would take the next flag for it. `store_value` refuses an empty one.
            option->expected(0, 1)->option_text(flag.value.placeholder);
        }
    }
}

/// CLI11 takes "-headless" for "-h" and "-eadless", and leaves over only the second.
std::string as_typed(const std::string& left_over, std::span<const std::string_view> arguments) {
    for (const std::string_view argument : arguments) {
        if (argument == left_over) break;
        if (argument.starts_with("-h") && left_over == std::string("-").append(argument.substr(2)))
            return std::string(argument);
    }
    return left_over;
}

Error unknown_argument(const Syntax& syntax, const std::string& argument) {
    if (!argument.starts_with('-'))
        return refusal("unexpected argument '" + argument + "'. " + syntax.stray_argument_advice);
    std::vector<std::string> known;
    known.reserve(syntax.flags.size());
    for (const Flag& flag : syntax.flags) known.push_back(long_name(flag));
    const std::string typed = argument.substr(0, argument.find('='));
    return refusal("unknown option '" + typed + "'." + suggestion(typed, known) + " --help lists the options.");
}

}  // namespace

std::optional<Error> parse(const Syntax& syntax, std::span<const std::string_view> arguments) {
    CLI::App app;
    declare(app, syntax);
    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::ParseError& error) {
        return refusal(error.what());
    }
    if (app.remaining().empty()) return std::nullopt;
    return unknown_argument(syntax, as_typed(app.remaining().front(), arguments));
}

std::string help(const Syntax& syntax) {
    CLI::App app(syntax.summary, syntax.program);
    declare(app, syntax);
    return app.help();
}

Error refusal(std::string message) {
    return {ErrorCode::InvalidValue, std::move(message)};
}

}  // namespace strobe::command_line
