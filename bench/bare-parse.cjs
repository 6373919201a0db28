// The yardstick: xml2js.parseString on each file in a folder, and nothing else.
const {readdirSync, readFileSync} = require('node:fs')
const {join} = require('node:path')
const {parseString} = require('xml2js')

const folder = process.argv[2]
for (const name of readdirSync(folder)) {
  parseString(readFileSync(join(folder, name), 'utf8'), error => {
    if (error) throw error
  })
}
