// PowerShell, for steps with `shell: pwsh`: env/bin/pwsh.
export default ({conda}) => conda('powershell=7.6')
