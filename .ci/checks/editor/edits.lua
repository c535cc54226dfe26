-- What a user does in a copy of testdata/demo. It uses Neovim's own commands, and looks at what Neovim then shows.

local function wait_for(what, holds)
  assert(vim.wait(60000, holds, 20), 'never happened: ' .. what .. '\n' .. vim.inspect(vim.diagnostic.get()))
  io.stdout:write('passed: ' .. what .. '\n')
end

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), '\n')
end

local function marked(diagnostic)
  local d = diagnostic
  return vim.api.nvim_buf_get_text(d.bufnr, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
end

local function shows(buffer, rule)
  return vim.iter(vim.diagnostic.get(buffer)):find(function(diagnostic)
    return diagnostic.code == rule
  end)
end

local function go_to(pattern)
  assert(vim.fn.search(pattern, 'cw') > 0, pattern)
end

local function choose_action(title)
  vim.ui.select = function(actions, _, choose)
    choose(assert(vim.iter(actions):find(function(it)
      return it.action.title == title
    end), vim.inspect(actions)))
  end
  vim.lsp.buf.code_action()
end

local function hover_shows(pattern, expected)
  go_to(pattern)
  vim.lsp.buf.hover()
  wait_for('the hover on ' .. pattern .. ' says ' .. expected, function()
    local window = vim.b.lsp_floating_preview
    return window and text(vim.api.nvim_win_get_buf(window)):find(expected, 1, true) ~= nil
  end)
  vim.api.nvim_win_close(vim.b.lsp_floating_preview, true)
end

-- Inserts the item as Neovim's completion does, at the end of the cursor's line.
local function complete(label)
  local params = vim.lsp.util.make_position_params(0, 'utf-16')
  params.position.character = vim.str_utfindex(vim.api.nvim_get_current_line(), 'utf-16')
  local _, response = next(assert(vim.lsp.buf_request_sync(0, 'textDocument/completion', params, 60000)))
  local item = assert(vim.iter(response.result):find(function(it)
    return it.label == label
  end), vim.inspect(response))
  if item.insertTextFormat == 2 then
    vim.o.virtualedit = 'onemore'
    vim.fn.cursor(0, vim.fn.col('$'))
    vim.snippet.expand(item.textEdit.newText)
  else
    vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), 'utf-16')
  end
end

local function edit()
  vim.cmd.edit('k8s/ml/trainer.yaml')
  local trainer = vim.api.nvim_get_current_buf()
  local function is_clean()
    return #vim.diagnostic.get(trainer, { severity = vim.diagnostic.severity.ERROR }) == 0
  end
  wait_for('the five mistakes of the demo are shown, one of them in the open file', function()
    return #vim.diagnostic.get() == 5 and shows(trainer, 'toleration-mismatch') ~= nil
  end)
  hover_shows('key: nvidia', 'tolerates 0 of 1 taint')
  go_to('NoExecute')
  choose_action('Change NoExecute to NoSchedule')
  wait_for('the fix ends the finding', is_clean)
  hover_shows('^metadata', '1 of 1 pod placed')

  go_to('- key: nvidia')
  vim.api.nvim_buf_set_lines(0, vim.fn.line('.') - 1, vim.fn.line('.') + 2, true, { '        - ' })
  wait_for('a half-typed toleration is a finding', function()
    return not is_clean()
  end)
  go_to('^ *- $')
  complete('nvidia.com/gpu=present:NoSchedule')
  wait_for('the completed toleration lets the pod in', is_clean)
  assert(text(0):find('        - key: nvidia.com/gpu\n          operator: Equal\n', 1, true), text(0))

  go_to('^      containers:')
  vim.fn.append(vim.fn.line('.') - 1, '      nodeSelector: {"😀é": x, accelerator: a1Og}')
  wait_for('a finding after wide characters is on the right text', function()
    return vim.iter(vim.diagnostic.get(trainer)):map(marked):find('"😀é"') ~= nil
  end)
  vim.cmd([[%s/"😀é": x, //]])
  wait_for('a misspelt selector is marked', function()
    local found = shows(trainer, 'node-selector-mismatch')
    return found and marked(found) == 'a1Og'
  end)
  go_to('a1Og')
  choose_action('Suppress node-selector-mismatch here')
  wait_for('the suppression ends the finding', is_clean)

  local inventory = table.concat(vim.fn.readfile('cluster.yaml'), '\n')
  vim.fn.writefile(vim.split((inventory:gsub('a10g', 'a1Og')), '\n'), 'cluster.yaml')
  wait_for('an inventory that changes on disk makes the suppression unused', function()
    return shows(trainer, 'unused-suppression') ~= nil
  end)
  hover_shows('accelerator', 'matches 2 of 8 nodes')
  vim.cmd.edit('k8s/shop/redis.yaml')
  wait_for('the server takes a second file', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
  hover_shows('^kind: \\(Deployment\\|StatefulSet\\)', 'more replicas would fit')
  assert(vim.fn.join(vim.fn.readfile('k8s/ml/trainer.yaml')):find('NoExecute'), 'the file was never to be saved')
end

local has_passed, failure = xpcall(edit, debug.traceback)
if not has_passed then
  io.stderr:write(failure .. '\n')
end
vim.cmd(has_passed and 'qall!' or 'cquit')
