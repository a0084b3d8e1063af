// Runs the command that it is given, and passes on all of its output 300 ms late.
import { spawn } from "node:child_process";

const [command, ...words] = process.argv.slice(2);
const server = spawn(command, words, { stdio: ["inherit", "pipe", "inherit"] });
server.stdout.on("data", (data) => setTimeout(() => process.stdout.write(data), 300));
