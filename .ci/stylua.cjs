// Usage: node .ci/stylua.cjs [--check] FILE_OR_FOLDER...
// A command line for StyLua's WebAssembly build, with the settings of .stylua.toml.
const fs = require("fs");
const stylua = require("@johnnymorganz/stylua");

const ENUMS = {
    syntax: stylua.LuaVersion,
    indent_type: stylua.IndentType,
    call_parentheses: stylua.CallParenType,
    collapse_simple_statement: stylua.CollapseSimpleStatement,
};
const settings = [...fs.readFileSync(".stylua.toml", "utf8").matchAll(/^(\w+) = "?(\w+)/gm)];

function format(source) {
    const config = stylua.Config.new();
    for (const [, key, text] of settings) {
        const value = ENUMS[key] ? ENUMS[key][text] : Number(text);
        if (!Number.isInteger(value)) throw `${__filename} does not know ${key} = ${text}`;
        config[key] = value;
    }
    return stylua.formatCode(source, config, undefined, stylua.OutputVerification.None);
}

function luaFiles(path) {
    if (!fs.statSync(path).isDirectory()) return path.endsWith(".lua") ? [path] : [];
    return fs.readdirSync(path).flatMap((name) => luaFiles(`${path}/${name}`));
}

const check = process.argv[2] === "--check";
for (const file of process.argv.slice(check ? 3 : 2).flatMap(luaFiles)) {
    try {
        const source = fs.readFileSync(file, "utf8");
        const formatted = format(source);
        if (formatted === source) continue;
        if (check) throw "not formatted. `make format` mends it.";
        fs.writeFileSync(file, formatted);
    } catch (problem) {
        console.error(`${file}: ${problem}`);
        process.exitCode = 1;
    }
}
