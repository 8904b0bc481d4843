import { Command } from '@commander-js/extra-typings'
import { version } from '../../../../package.json'
import { stderr, stdout } from '../output/channel.ts'
import { defineAutopilotCommands } from './autopilot-commands.ts'
import { examplesText } from './define.ts'
import { defineHandoffCommands } from './handoff-commands.ts'
import { defineMemoryCommands } from './memory-commands.ts'
import { defineReloadCommands } from './reload-commands.ts'
import { defineSetupCommands } from './setup-commands.ts'
import { defineWatchCommands } from './watch-commands.ts'

export function program(): Command {
  const forge = new Command('forge')
    .description('Lets a conversation with a coding agent outlive its context window.')
    .version(version)
    .addHelpText('after', examplesText(['forge init', 'forge reload --ask --resume', 'forge reload --help']))
    .exitOverride()
    .configureOutput({
      writeOut: (text) => stdout.write(text),
      writeErr: (text) => stderr.write(text),
      outputError: () => undefined,
    })
  defineSetupCommands(forge.commandsGroup('Setup:'))
  defineReloadCommands(forge.commandsGroup('Sessions:'))
  defineHandoffCommands(forge.commandsGroup('Handoffs:'))
  defineMemoryCommands(forge.commandsGroup('Looking back:'))
  defineAutopilotCommands(forge.commandsGroup('Autopilot:'))
  defineWatchCommands(forge.commandsGroup('Watcher:'))
  return forge.commandsGroup('Setup:').helpCommand(true)
}
